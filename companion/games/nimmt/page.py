"""6 nimmt! on the page: what `page.js` draws."""

from itertools import chain
from typing import Any

from companion.engine.events import Events
from companion.engine.view import View
from companion.games.nimmt.board import (
    FULL_ROW,
    HIGHEST_CARD,
    NimmtBoard,
    Pile,
    TrickCard,
    bull_heads,
    cost,
)
from companion.games.nimmt.facts import CardPlaced, RowTaken
from companion.games.nimmt.options import NimmtOptions
from companion.games.nimmt.texts import heads
from companion.language.text import Plural, Text, TextIn, Words

Json = dict[str, Any]


def board(view: View[NimmtBoard], events: Events) -> Json:
    shown = view.board
    offered: Json = {
        "highest": HIGHEST_CARD,
        "played": [] if view.round_over else _played(shown),
    }
    if shown.piles:
        return offered | {"piles": [_pile(pile) for pile in shown.piles]}
    placings = [event for event in events if isinstance(event, CardPlaced | RowTaken)]
    # Cards that have waited may make several tricks at once.
    trick = {play.card for play in shown.trick}
    takes = [
        each for each in placings if isinstance(each, RowTaken) and each.card in trick
    ]
    numbers = range(1, len(shown.rows) + 1)
    return offered | {
        "slots": FULL_ROW,
        "unseen": None if view.round_over else _unseen(view),
        "rows": [_row(shown, number, takes) for number in numbers],
        "seats": [_seat(view, name, play) for name, play in _seating(view, shown)],
        "is_last_trick": shown.settled and not view.laid,
        "steps": {event.card: step for step, event in enumerate(placings)},
    }


def _played(shown: NimmtBoard) -> list[int]:
    if shown.piles:
        return [card for pile in shown.piles for card in pile.cards]
    in_sight = chain(*shown.rows, (play.card for play in shown.trick))
    return sorted({*in_sight, *chain(*shown.taken.values())})


def _unseen(view: View[NimmtBoard]) -> Json:
    """For those who count cards. A player's own hand is among them."""
    dealt_to = len(view.board.taken)
    highest = NimmtOptions.read(view.options).highest_card(dealt_to)
    return {"title": Text("Cards not seen in this round"), "highest": highest}


def _card(number: int) -> Json:
    said = Text("{card}: {heads}", card=number, heads=heads(bull_heads(number)))
    return {"number": number, "heads": bull_heads(number), "said": said}


def _row(shown: NimmtBoard, number: int, takes: list[RowTaken]) -> Json:
    cards = shown.rows[number - 1]
    return {
        "number": number,
        "said": Text("Row {row}", row=number),
        "cards": [_card(card) for card in cards],
        "cost": cost(cards),
        "cost_said": heads(cost(cards)),
        "full": TextIn("a row", "full") if len(cards) == FULL_ROW else None,
        "takes": [_take(take) for take in takes if take.row == number],
        "choosing": number in shown.choosing,
        "pointed": number == shown.pointed,
    }


def _seating(
    view: View, shown: NimmtBoard
) -> list[tuple[str | None, TrickCard | None]]:
    """Where cards come in any order they stand as tapped, and most have no owner."""
    if view.laid:
        return [(name, None) for name in shown.players]
    if view.options["order"] == "any":
        to_come = len(shown.players) - len(shown.trick)
        tapped = [(play.player, play) for play in shown.trick]
        return [*tapped, *[(None, None)] * to_come]
    owned = {play.player: play for play in shown.trick}
    return [(name, owned.get(name)) for name in shown.players]


def _face_down(view: View, name: str | None) -> Words | None:
    if name in (view.laid or ()):
        return TextIn("under a face-down card", "laid")
    if name and name in view.chosen:
        return Text("place {places}", places=view.chosen[name][0])
    return None


def _seat(view: View, name: str | None, play: TrickCard | None) -> Json:
    question = view.prompt.question
    is_asked = bool(play and question and question.about.face == str(play.card))
    is_awaited = name is not None and name == view.prompt.player
    return {
        "player": name,
        "awaited": is_asked or (is_awaited and not view.round_over),
        "asked": is_asked,
        "card": _card(play.card) if play else None,
        "laid": _face_down(view, name),
        "fate": Text("row {row}", row=play.row) if play and play.row else None,
        "cost": cost(play.taken) if play else 0,
    }


def _take(event: RowTaken) -> Json:
    return {
        "player": event.player,
        "card": event.card,
        "cards": [_card(card) for card in event.cards],
        "heads": event.heads,
        "said": heads(event.heads),
    }


def _pile(pile: Pile) -> Json:
    tapped = [_card(card) | {"extra": card in pile.extra} for card in pile.cards]
    differing = len(pile.extra) + len(pile.missing)
    differs = Plural("{count} card differs", "{count} cards differ", differing)
    return {
        "player": pile.player,
        "differs": differs if differing and pile.cards and not pile.is_open else None,
        "open": pile.is_open,
        "heads": pile.heads,
        "heads_said": heads(pile.heads),
        "cards": tapped,
        "missing": pile.missing,
        "missing_caption": TextIn("cards of a pile", "not tapped:"),
    }
