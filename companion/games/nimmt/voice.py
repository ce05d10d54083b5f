"""What the voice makes of 6 nimmt!"""

from companion.engine.events import Event
from companion.games.nimmt.board import NimmtBoard, cost
from companion.games.nimmt.facts import RowStarted, RowTaken
from companion.games.nimmt.texts import board_lines, heads
from companion.language.text import Name, Plural, Text, TextIn, Words, sentences


def announce(event: Event) -> Words | None:
    match event:
        case RowTaken():
            return TextIn(
                "spoken in 2 seconds: the player takes that row",
                "{player} takes row {row}.",
                player=Name(event.player),
                row=event.row,
            )
        case RowStarted():
            return ""
        case _:
            return None


def acknowledge(event: Event, asked: str | None) -> Words | None:
    if isinstance(event, RowTaken) and event.player == asked:
        return TextIn("spoken: the row that was chosen", "Row {row}.", row=event.row)
    return None


def read_board(board: NimmtBoard) -> Words:
    """What a player needs to choose a card, which is not every card of a row."""
    if board.piles:
        return sentences(*board_lines(board))
    rows: list[Words] = [
        Plural(
            "Row {row} ends with {card}: {count} card, {heads}.",
            "Row {row} ends with {card}: {count} cards, {heads}.",
            len(row),
            row=number,
            card=row[-1],
            heads=heads(cost(row)),
        )
        for number, row in enumerate(board.rows, start=1)
        if row
    ]
    return sentences(*rows or [Text("No card is on the table.")])
