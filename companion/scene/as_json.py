"""Scenes and views as JSON. `docs/commands.md` lists what scripts may rely on."""

from collections.abc import Mapping
from dataclasses import asdict
from enum import Enum
from typing import Any

from companion.engine.computer_facts import Remarked
from companion.engine.events import Event
from companion.engine.view import Recap, View
from companion.language.language import ENGLISH, Language
from companion.language.text import Fact
from companion.scene.menu import Keypad, Menu
from companion.scene.scene import Outcome, Scene

Json = dict[str, Any]


def scene_json(scene: Scene) -> Json:
    language = scene.language
    shown = view_json(scene.view, language) if scene.view else {}
    shown["id"] = scene.id
    shown["events"] = [event_json(event) for event in scene.events]
    if scene.view and scene.view.waiting:
        cards = scene.view.waiting
        shown["waiting"] = [card and language.say(card) for card in cards]
    if scene.question:
        shown["question"] = language.say(scene.question.text)
    if scene.menu:
        shown["menu"] = menu_json(scene.menu, language)
    if scene.fresh and scene.answer and scene.answer.is_refusal:
        shown["events"] = []  # the scene's are those of the input before
        shown["refused"] = language.say(scene.answer.text)
        if scene.answer.outcome is Outcome.QUESTIONED:
            shown["questioned"] = True
    return shown


def view_json(view: View, language: Language = ENGLISH) -> Json:
    return {
        "game": view.game,
        "round": view.round,
        "finished": view.finished,
        "scores": dict(view.scores),
        "winners": list(view.winners),
        **({"ended_early": True} if view.ended_early else {}),
        **_plain(view.board.as_json(), language),
        **({} if view.laid is None else {"laid": list(view.laid)}),
        "title": language.say(view.title),
        "options": dict(view.options),
        "highest_wins": view.highest_wins,
        "limit": view.limit,
        "players": list(view.scores),
        "seated": list(view.seated),
        "computers": _plain(view.computers, language),
        "dealing": asdict(view.dealing) if view.dealing else None,
        "chosen": _plain(view.chosen, language),
        "thinking": view.thinking,
        "round_over": view.round_over,
        "rounds": [
            {"scores": dict(sheet.scores), "entered": sheet.entered}
            for sheet in view.rounds
        ],
        "prompt": language.say(view.prompt.ask),
        "awaited": view.prompt.player,
        "happened": [language.say(event) for event in view.happened],
        "recap": _recap_json(view.recap, language) if view.recap else None,
    }


def event_json(event: Event) -> Json:
    """Its kind and its facts. `asdict` leaves no `Fact` in it to be worded."""
    if isinstance(event, Remarked):
        return {"kind": event.kind, "player": event.player}
    return {"kind": event.kind, **_plain(asdict(event), ENGLISH)}


def menu_json(menu: Menu, language: Language) -> Json:
    lines = map(language.say, (menu.big, *menu.lines))
    shown = {
        "title": language.say(menu.title),
        "lines": [line for line in lines if line],
        "grid": [[language.say(cell) for cell in row] for row in menu.grid],
        "items": [language.say(item) for item in menu.items],
        "cursor": menu.cursor,
        "numbered": {
            str(number): language.say(label)
            for number, label in menu.numbered().items()
        },
    }
    if menu.keypad:
        return {**shown, "keypad": _keypad_json(menu.keypad, language)}
    return shown


def _keypad_json(keypad: Keypad, language: Language) -> Json:
    lines = [
        [
            {"label": language.say(key.label), "item": key.item, "number": key.number}
            for key in line
        ]
        for line in keypad.lines
    ]
    return {"lines": lines, "entered": keypad.entered, "choices": keypad.choices}


def _recap_json(recap: Recap, language: Language) -> Json:
    highlights = [
        {"title": language.say(item.title), "text": language.say(item.text)}
        for item in recap.highlights
    ]
    return {"chart": _plain(recap.chart, language), "highlights": highlights}


def _plain(value: Any, language: Language) -> Any:
    match value:
        case str() | int() | None:
            return value
        case Fact():
            return language.say(value)
        case Enum():
            return value.value
        case Mapping():
            return {key: _plain(each, language) for key, each in value.items()}
        case list() | tuple():
            return [_plain(each, language) for each in value]
        case _:
            return value
