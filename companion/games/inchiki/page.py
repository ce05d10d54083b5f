"""Inchiki ha Nashi on the page: what `page.js` draws."""

from typing import Any

from companion.engine.events import Events
from companion.engine.game import is_careful
from companion.engine.labels import caption
from companion.engine.notation import spell
from companion.engine.view import View
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.facts import AfterReveal, Headline, Revealed
from companion.games.inchiki.texts import number_card
from companion.games.inchiki.verdicts import ANT, is_wrong
from companion.language.text import Name, Plural, Text, TextIn, Words

Json = dict[str, Any]
#: Of a larger play, the wrong cards are shown before any others.
MOST_CARDS = 6
_NUMBERS = "123456789"


def board(view: View[InchikiBoard], events: Events) -> Json:
    shown = view.board
    reveal, down = shown.reveal, shown.face_down
    return {
        "instruction": reveal.instruction if reveal else shown.instruction,
        "instruction_caption": Text("Instruction"),
        "face_down": down,
        "face_down_caption": Plural("{count} card down", "{count} cards down", down),
        "reveal": _reveal(reveal) if reveal else None,
        "is_news": reveal in events,
        "offers": _offers(view),
        "seats": [_seat(view, shown, name) for name in shown.hands],
    }


def _offers(view: View[InchikiBoard]) -> Json:
    """A careful table cannot know which cards are the last, and must be told."""
    cards: list[Json]
    is_between_turns = view.board.instruction is None or view.round_over
    if is_between_turns and not view.dealing:
        cards = [{"word": f"i{n}", "label": n, "look": "instruction"} for n in _NUMBERS]
    else:
        cards = [
            {"word": face, "label": number_card(face)} for face in (*_NUMBERS, ANT)
        ]
    may_win = is_careful(view.options) and view.board.face_down > 0
    win = {"word": spell(InchikiCall.WIN), "label": caption(InchikiCall.WIN)}
    return {"cards": cards, "calls": [win] if may_win else []}


def _reveal(reveal: Revealed) -> Json:
    player, faces = Name(reveal.player), list(reveal.cards)
    heading: Words = Text("{player} played", player=player)
    if len(faces) > MOST_CARDS:
        heading = Text("{player} played {count} cards", player=player, count=len(faces))
        faces.sort(key=lambda face: is_wrong(face, reveal.instruction))
    return {
        "caption": heading,
        "cards": [_turned_up(face, reveal.instruction) for face in faces[-MOST_CARDS:]],
        "verdict": reveal.verdict.value,
        "headline": Headline(reveal.verdict),
        "outcome": AfterReveal(reveal),
    }


def _turned_up(face: str, instruction: int) -> Json:
    wrong = is_wrong(face, instruction)
    return {
        "face": number_card(face),
        "ant": face == ANT,
        "wrong": wrong,
        "mark": TextIn("a card", "wrong") if wrong else TextIn("a card", "ok"),
    }


def _seat(view: View, shown: InchikiBoard, name: str) -> Json:
    """The board's count includes the cards down, since they may go back."""
    down = shown.face_down if name == shown.player else 0
    jobs = {
        shown.player: TextIn("a player's job", "plays"),
        shown.judge: TextIn("a player's job", "judges"),
    }
    return {
        "player": name,
        "awaited": name == view.prompt.player and not view.round_over,
        "held": max(0, shown.hands[name] - down),
        "held_caption": TextIn("under a number of cards", "in hand"),
        "job": None if view.round_over else jobs.get(name),
    }
