"""All that the page draws of a scene, as `Words`. `static/page.js` lays it out.

A game's `Presentation.page_board` gives any JSON with `Words` in it. Its `page.js`
exports `draw(board)`, which gets that JSON in the reader's language and gives the
board's elements. It may export `offers(board)`: the `cards` and `calls` that a remote
has under its thumb. `page.css` styles the board under `.game-NAME`, for each layout of
`layout.js`. `dom.js`, `players.js` and `stage.js` are there to be imported.
"""

from collections.abc import Iterable

from companion.engine.events import Events, Weight
from companion.engine.game import is_score_pad
from companion.engine.inputs import Action, Control, Player
from companion.engine.labels import caption
from companion.engine.notation import spell_in_line
from companion.engine.prompts import Prompt
from companion.engine.view import Recap, View
from companion.games.registry import presentation_of
from companion.language.short_names import ever_shorter, labeller
from companion.language.text import Plural, Text, Words, sentences
from companion.outputs.web.bgstats import play_link
from companion.outputs.web.passages import CELLS, NAME_CELLS, Length, Typesetter
from companion.outputs.web.review_drawing import review_on_offer
from companion.outputs.web.sheet_drawing import chart, sheet
from companion.outputs.web.wording import worded
from companion.scene.as_json import Json
from companion.scene.lost_pads import lost_pads_notice
from companion.scene.roster import Roster
from companion.scene.scene import Outcome, Scene

PRODUCT = Text("Card Table Companion")
#: Of the cards that wait, only the latest are shown.
MOST_WAITING = 4
_REPLIES = ((Control.CONFIRM, Text("Yes")), (Control.BACK, Text("No")))
_ALSO_ON_THE_BOARD = (Weight.ECHO, Weight.DETAIL)


def for_watchers(scene: Scene) -> Json:
    """A watcher learns that a menu is open, and nothing of what is in it."""
    view, passage = scene.view, typesetter(scene).passage
    if view is None:
        waiting = passage(Text("No game is being played."))
        return {"state": "no-game", "title": PRODUCT, "prompt": waiting}
    table = table_drawing(scene, view, () if scene.menu else scene.events)
    table["trouble"] = passage(lost_pads_notice(scene) or "")["text"]
    if scene.menu:
        return table | {
            "state": "paused",
            "status": Text("Paused"),
            "prompt": passage(Text("A menu is open at the table.")),
        }
    return table | {
        "state": "finished" if view.finished else "playing",
        "prompt": typesetter(scene).prompt(view.prompt.ask),
        "choices": _choices(scene, view.prompt),
        "question": _question(scene),
        "waiting": _waiting(view),
        "news": news(scene, scene.events) if _has_news(scene) else None,
        "staged": scene.is_staged,
        "review": review_on_offer(scene),
    }


def typesetter(scene: Scene) -> Typesetter:
    return Typesetter(scene.language, scene.view.scores if scene.view else ())


def table_drawing(scene: Scene, view: View, events: Events) -> Json:
    has_a_trend = len(view.rounds) > 1 and any(view.scores.values())
    stamp = scene.stamp if view.finished and view is scene.view else None
    board = presentation_of(view).page_board(view, events)
    label = labeller(NAME_CELLS, view.scores)
    return {
        "title": view.title,
        "where": worded(_where(view), scene.language, label),
        "game": view.game,
        "board": worded(board, scene.language, label),
        "players": players(view.scores, scene.roster),
        "sheet": sheet(scene, view),
        "chart": has_a_trend and chart(scene, view),
        "highlights": highlights(scene, view.recap) if view.recap else None,
        "bgstats": play_link(view, stamp) if stamp else None,
    }


def players(names: Iterable[str], roster: Roster) -> list[Json]:
    forms = ever_shorter(names)
    roster = roster.including(forms)
    return [
        {
            "name": name,
            "forms": forms[name],
            "colour": roster.badge(name).colour.light,
            "picture": roster.badge(name).picture.path,
        }
        for name in forms
    ]


def highlights(scene: Scene, recap: Recap) -> list[Json]:
    setter = Typesetter(scene.language, recap.chart)
    return [
        {
            "title": setter.within(CELLS[Length.SHORT], each.title),
            "text": setter.within(CELLS[Length.MEDIUM], each.text),
        }
        for each in recap.highlights
    ]


def news(scene: Scene, events: Events) -> Json:
    """A screen reader gets every event, since it cannot see where the cards went."""
    setter = typesetter(scene)
    if scene.answer and scene.answer.outcome is Outcome.REFUSED:
        refusal = Text("No! {reason}", reason=scene.answer.text)
        return setter.passage(refusal) | {"refused": True}
    if scene.answer and scene.answer.text:
        is_gentle = scene.answer.outcome is Outcome.QUESTIONED
        return setter.passage(scene.answer.text) | {"questioned": is_gentle}
    weighty = [event for event in events if event.weight not in _ALSO_ON_THE_BOARD]
    told = weighty or list(events[:2])
    if not setter.fits(sentences(*told)):
        # The board shows its moments too, such as each of five takes.
        told = [event for event in told if event.weight is not Weight.MOMENT][-1:]
    return setter.passage(sentences(*told), in_full=sentences(*events))


def button(action: Action) -> Json:
    player = action.name if isinstance(action, Player) else None
    return {"label": caption(action), "word": spell_in_line(action), "player": player}


def _has_news(scene: Scene) -> bool:
    """A question or the waiting cards take its place, but never that of a refusal."""
    if scene.answer and scene.answer.waits:
        return False
    return scene.question is None or scene.refusal not in (None, scene.question.text)


def _waiting(view: View) -> Json | None:
    if not view.waiting:
        return None
    count = len(view.waiting)
    return {
        "caption": Plural(
            "{count} card is waiting:", "{count} cards are waiting:", count
        ),
        "cards": view.waiting[-MOST_WAITING:],
    }


def _question(scene: Scene) -> Json | None:
    """It may be ignored, so it hides neither the prompt nor the board."""
    question, passage = scene.question, typesetter(scene).passage
    if question is None:
        return None
    return {
        "text": passage(question.text),
        "replies": [button(action) | {"label": label} for action, label in _REPLIES],
    }


def _where(view: View) -> Words:
    if view.finished:
        return Text("Game over")
    if view.round_over:
        return Text("Round {round} is over", round=view.round)
    if is_score_pad(view.options):
        return Text("Round {round}", round=view.round)
    if where := presentation_of(view).where(view):
        return Text("Round {round} · {where}", round=view.round, where=where)
    return ""


def _choices(scene: Scene, prompt: Prompt) -> list[Json]:
    names = [each.action for each in prompt.choices if isinstance(each.action, Player)]
    pointed = prompt.pointed if scene.pointed is None else names[scene.pointed]
    return [
        button(choice.action)
        | {"note": choice.note, "pointed": choice.action == pointed}
        for choice in prompt.choices
    ]
