"""All that the page draws of a scene, as `Words`. `static/page.js` lays it out.

A game's `Presentation.page_board` gives any JSON with `Words` in it. Its `page.js`
exports `draw(board)`, which gets that JSON in the reader's language and gives the
board's elements. `page.css` styles them under `.game-NAME`, in `em`, so that the board
can be scaled to fit. `dom.js`, `players.js` and `stage.js` are there to be imported.
"""

from collections.abc import Iterable

from companion.engine.events import Events, Weight
from companion.engine.inputs import Action, Player
from companion.engine.labels import caption
from companion.engine.notation import spell_in_line
from companion.engine.prompts import Prompt
from companion.engine.view import Recap, View
from companion.formats.chart import chart_svg
from companion.formats.round_headings import ENTERED_NOTE, round_heading
from companion.games.registry import presentation_of
from companion.language.short_names import short_labels
from companion.language.text import Text, Words, sentences
from companion.outputs.web.bgstats import play_link
from companion.scene.as_json import Json
from companion.scene.lost_pads import lost_pads_notice
from companion.scene.roster import Roster
from companion.scene.scene import Answer, Outcome, Scene

PRODUCT = Text("Card Table Companion")
#: Only the latest rounds have a column. The recap has them all.
MOST_ROUNDS = 20
_ALSO_ON_THE_BOARD = (Weight.ECHO, Weight.DETAIL)


def for_watchers(scene: Scene) -> Json:
    """A watcher learns that a menu is open, and nothing of what is in it."""
    if scene.view is None:
        waiting = Text("No game is being played.")
        return {"state": "no-game", "title": PRODUCT, "prompt": waiting}
    table = table_drawing(scene, scene.view, () if scene.menu else scene.events)
    table["trouble"] = lost_pads_notice(scene)
    if scene.menu:
        return table | {
            "state": "paused",
            "status": Text("Paused"),
            "prompt": Text("A menu is open at the table."),
        }
    if scene.answer and scene.answer.outcome is Outcome.QUESTIONED:
        return table | _question(scene.answer, scene.view.prompt)
    return table | {
        "state": "finished" if scene.view.finished else "playing",
        "prompt": scene.view.prompt.ask,
        "choices": _choices(scene, scene.view.prompt),
        "news": news(scene, scene.events),
        "staged": scene.animated and scene.fresh and scene.was_played,
    }


def table_drawing(scene: Scene, view: View, events: Events) -> Json:
    has_a_trend = len(view.rounds) > 1 and any(view.scores.values())
    stamp = scene.stamp if view.finished and view is scene.view else None
    return {
        "title": _title(view),
        "game": view.game,
        "board": presentation_of(view).page_board(view, events),
        "players": players(view.scores, scene.roster),
        "sheet": _sheet(view),
        "chart": has_a_trend and chart_svg(view.chart(), scene.language, scene.roster),
        "highlights": highlights(view.recap) if view.recap else None,
        "bgstats": play_link(view, stamp) if stamp else None,
    }


def players(names: Iterable[str], roster: Roster) -> list[Json]:
    everyone = tuple(names)
    roster, labels = roster.including(everyone), short_labels(everyone)
    return [
        {
            "name": name,
            "label": labels[name],
            "colour": roster.badge(name).colour.light,
            "picture": roster.badge(name).picture.path,
        }
        for name in everyone
    ]


def highlights(recap: Recap) -> list[Json]:
    return [{"title": each.title, "text": each.text} for each in recap.highlights]


def news(scene: Scene, events: Events) -> Json:
    """`in_full` is for a screen reader, which cannot see where the cards went."""
    if scene.refusal is not None:
        refusal = Text("No! {reason}", reason=scene.refusal)
        return {"text": refusal, "in_full": refusal, "refused": True}
    if scene.answer and scene.answer.text:
        return {"text": scene.answer.text, "in_full": scene.answer.text}
    weighty = [event for event in events if event.weight not in _ALSO_ON_THE_BOARD]
    return {"text": sentences(*weighty or events[:2]), "in_full": sentences(*events)}


def button(action: Action) -> Json:
    player = action.name if isinstance(action, Player) else None
    return {"label": caption(action), "word": spell_in_line(action), "player": player}


def _question(answer: Answer, prompt: Prompt) -> Json:
    """It takes the prompt's place, since it is what the table must deal with."""
    actions = answer.choices or [choice.action for choice in prompt.choices]
    return {
        "state": "questioned",
        "prompt": answer.text,
        "choices": [button(action) for action in actions],
    }


def _title(view: View) -> Words:
    where = presentation_of(view).where(view)
    if view.round_over:
        where = Text("Game over") if view.finished else Text("Round over")
    if where == "":
        return view.title
    return Text(
        "{game} · Round {round} · {where}",
        game=view.title,
        round=view.round,
        where=where,
    )


def _choices(scene: Scene, prompt: Prompt) -> list[Json]:
    names = [each.action for each in prompt.choices if isinstance(each.action, Player)]
    pointed = prompt.pointed if scene.pointed is None else names[scene.pointed]
    return [
        button(choice.action)
        | {"note": choice.note, "pointed": choice.action == pointed}
        for choice in prompt.choices
    ]


def _sheet(view: View) -> Json:
    skipped = max(0, len(view.rounds) - MOST_ROUNDS)
    rounds = list(view.rounds)[skipped:]
    notes: list[Words] = []
    if view.limit is not None:
        notes.append(Text("The game ends over {limit}.", limit=view.limit))
    if any(sheet.entered for sheet in rounds):
        notes.append(ENTERED_NOTE)
    return {
        "limit": view.limit,
        "notes": notes,
        "headings": [
            round_heading(number, sheet.entered)
            for number, sheet in enumerate(rounds, start=skipped + 1)
        ],
        "lines": [
            {
                "player": name,
                "rounds": [sheet.scores.get(name, "-") for sheet in rounds],
                "total": total,
                "won": name in view.winners,
                "left": name not in view.seated,
                "awaited": name == view.prompt.player,
            }
            for name, total in view.scores.items()
        ],
    }
