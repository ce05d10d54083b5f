"""The word `check`: do the real rows end in the cards that the companion has there?"""

from collections.abc import Sequence

from companion.engine.game import Inspection
from companion.engine.inputs import Card
from companion.games.nimmt.board import NimmtBoard
from companion.games.nimmt.moving import places
from companion.language.text import Text, Words, all_of, with_commas


def row_ends(board: NimmtBoard) -> frozenset[Card] | None:
    if board.piles or not all(board.rows):
        return None
    return frozenset(Card(str(row[-1])) for row in board.rows)


def remedy(board: NimmtBoard, tapped: Sequence[Card]) -> list[Words]:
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


ROW_CHECK = Inspection(
    menu_label=Text("Check the rows"),
    ask=Text("Tap the last card of each row."),
    expected=row_ends,
    remedy=remedy,
)
