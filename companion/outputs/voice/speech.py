"""What the voice says for a scene."""

import re
from functools import partial

from companion.engine.labels import caption
from companion.engine.view import View
from companion.language.spelling import in_ascii
from companion.language.text import Text, Words, brief
from companion.scene.menu import Keypad, Menu
from companion.scene.scene import Outcome, Scene

#: Brackets would open espeak-ng's phoneme or SSML input, and controls its commands.
_UNSPEAKABLE = re.compile(r"[^A-Za-z0-9 .,:;!?'-]+")


def speech_for(scene: Scene, before: Scene | None) -> str:
    label = partial(_spoken_name, scene)
    parts = [scene.language.say(part, label) for part in _parts(scene, before)]
    text = " ".join(_with_full_stop(part) for part in parts if part)
    text = re.sub(r"[^\x00-\x7f]+", lambda run: in_ascii(run[0]) or " ", text)
    return " ".join(_UNSPEAKABLE.sub(" ", text).split())


def _with_full_stop(part: str) -> str:
    return part if part[-1] in ".!?" else f"{part}."


def _spoken_name(scene: Scene, name: str) -> str:
    roster = scene.roster
    spelt = in_ascii(roster.spoken(name)) or ""
    if re.search("[A-Za-z0-9]", spelt):
        return spelt
    return scene.language.say(roster.badge(name).picture.name)


def _parts(scene: Scene, before: Scene | None) -> list[Words]:
    if before and not scene.fresh:
        return _unprompted(scene, before)
    if scene.refusal is not None:
        return [scene.refusal]
    said = [scene.answer.text] if scene.answer else []
    if scene.menu:
        return said + _menu_parts(scene.menu, before.menu if before else None)
    if not scene.view:
        return said
    if scene.answer and scene.answer.outcome is Outcome.PLAYED:
        said += _news(scene.view)
    only_pointed = before is not None and before.view == scene.view
    return said + _prompt(scene.view, scene.pointed, only_pointed)


def _unprompted(scene: Scene, before: Scene) -> list[Words]:
    if scene.answer and scene.answer is not before.answer:
        return [scene.answer.text]
    if _has_lost_reader(scene) == _has_lost_reader(before):
        return []
    if _has_lost_reader(scene):
        return [Text("The reader is lost.")]
    return [Text("The reader is back.")]


def _has_lost_reader(scene: Scene) -> bool:
    return any(reader.state == "lost" for reader in scene.readers)


def _news(view: View) -> list[Words]:
    """A card that is placed at once is announced once."""
    events = view.happened
    if len(events) > 1 and events[1].repeats(events[0]):
        events = events[1:]
    return [brief(event) for event in events]


def _prompt(view: View, pointed: int | None, only_pointed: bool) -> list[Words]:
    prompt = view.prompt
    if pointed is not None:
        at_arrow = Text("{player}?", player=caption(prompt.choices[pointed].action))
        return [] if only_pointed else [prompt.ask, at_arrow]
    if prompt.question:
        offers = [
            Text("{choice} {note}", choice=caption(each.action), note=each.note or "")
            for each in prompt.choices
        ]
        return [prompt.ask, *offers]
    return [prompt.ask if view.round_over else brief(prompt.ask)]


def _menu_parts(menu: Menu, before: Menu | None) -> list[Words]:
    if menu.keypad:
        return _keypad_parts(menu, menu.keypad, before)
    item = menu.items[menu.cursor]
    everything = [menu.title, menu.big, *menu.lines, item]
    if before is None or before.title != menu.title:
        return everything
    if before.big != menu.big:
        return [menu.big] if menu.progress else everything
    if menu.progress and menu.cursor == before.cursor:
        return []
    return [item]


def _keypad_parts(menu: Menu, keypad: Keypad, before: Menu | None) -> list[Words]:
    """What each row card would do now, since nobody can see the keys."""
    choices: list[Words] = [
        Text("Row {row}: {keys}", row=number, keys=keys)
        for number, keys in enumerate(menu.items[: keypad.choices], start=1)
    ]
    if before is None or (before.title, before.big) != (menu.title, menu.big):
        ending = Text("Confirm ends it, and Undo deletes.")
        return [menu.big, keypad.entered, *choices, ending]
    if before.keypad == keypad:
        return [menu.items[menu.cursor]]
    return choices
