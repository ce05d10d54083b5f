"""The word `check`: do the real rows end in the cards that the companion has there?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Control, Input
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Repair
from companion.games.nimmt.board import ROW_COUNT, NimmtBoard, Rows
from companion.games.nimmt.moving import places
from companion.games.nimmt.slips.explaining import explain
from companion.games.nimmt.slips.missed import has_short_trick
from companion.language.text import Text, Words, all_of, with_commas
from companion.mending.inquiry import Inquiry, Reply, Sequel, Settled

TITLE = Text("Check the rows")


def check_rows(history: MoveHistory, tapped: tuple[Card, ...] = ()) -> Sequel:
    """Takes four cards, and stores nothing."""
    board = history.match.view().board
    assert isinstance(board, NimmtBoard)
    if board.piles or not all(board.rows):
        raise Refused(Text("There is nothing to check now. Play on."))
    if len(tapped) < ROW_COUNT:
        so_far = (with_commas(card.face for card in tapped),) if tapped else ()
        ask = Text("Tap the last card of each row.")
        return Inquiry(
            ask, so_far, title=TITLE, on_card=partial(_one_more, history, tapped)
        )
    if set(tapped) == _ends_of(board.rows):
        return Settled(Text("All agree. Play on."))
    return _findings(history, board, tapped)


def _one_more(history: MoveHistory, tapped: tuple[Card, ...], card: Input) -> Sequel:
    assert isinstance(card.action, Card)
    return check_rows(history, tuple(dict.fromkeys((*tapped, card.action))))


def _ends_of(rows: Rows) -> set[Card]:
    return {Card(str(row[-1])) for row in rows}


def _findings(
    history: MoveHistory, board: NimmtBoard, tapped: tuple[Card, ...]
) -> Inquiry:
    """The cards to move and, if a slip at the reader would explain it, its repair."""
    lines = _remedy(board, tapped)
    if has_short_trick(history):
        lines.insert(0, Text("The trick on the screen is not complete."))
    draft = Repair.of(history)
    repair = explain(
        draft,
        draft.last_round,
        tapped,
        lambda played: _ends_of(played.rows) == set(tapped),
    )
    replies = [Reply(Text("Done: the cards are moved"), Settled)]
    if repair:
        replies.append(replace(repair, card=Control.MEND))
    else:
        lines.append(Text("No single slip at the reader explains it."))
    differs = Text("The table differs")
    return Inquiry(differs, tuple(lines), tuple(replies), TITLE, yields_to_play=True)


def _remedy(board: NimmtBoard, tapped: Sequence[Card]) -> list[Words]:
    """The cards that are out of place, and then every row in full.

    A card in the wrong row spoils two rows, and may still be the last of one.
    """
    cards, place_of = [int(card.face) for card in tapped], places(board)
    in_rows = {card for row in board.rows for card in row}
    lines: list[Words] = [
        Text("Move the {card} to {place}.", card=card, place=place_of[card])
        for card in cards
        if card in place_of and card not in in_rows
    ]
    lines += [
        Text("Move the {card} to the end of row {row}.", card=row[-1], row=number)
        for number, row in enumerate(board.rows, start=1)
        if row[-1] not in cards
    ]
    if unknown := [card for card in cards if card not in place_of]:
        lines.append(Text("Never counted: {cards}.", cards=all_of(unknown)))
    return lines + [
        Text("Row {row} should be {cards}.", row=number, cards=with_commas(row))
        for number, row in enumerate(board.rows, start=1)
    ]
