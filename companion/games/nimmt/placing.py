"""Where a card goes."""

from dataclasses import dataclass

from companion.games.nimmt.board import FULL_ROW, Rows


@dataclass(frozen=True)
class Placed:
    rows: Rows
    #: The cards that its player takes.
    taken: tuple[int, ...]


def fitting_rows(rows: Rows, card: int, both_ends: bool) -> list[int]:
    """Where the card leaves the smallest gap: no row, one, or two on a tie."""
    gaps = {}
    for number, row in enumerate(rows, start=1):
        if card > row[-1]:
            gaps[number] = card - row[-1]
        elif both_ends and card < row[0]:
            gaps[number] = row[0] - card
    return [number for number, gap in gaps.items() if gap == min(gaps.values())]


def place(rows: Rows, card: int, number: int, fits: bool) -> Placed:
    """A sixth card, or one that does not fit, takes the row and starts it anew."""
    row = rows[number - 1]
    if fits and len(row) < FULL_ROW:
        new_row, taken = tuple(sorted((*row, card))), row[:0]
    else:
        new_row, taken = (card,), row
    return Placed((*rows[: number - 1], new_row, *rows[number:]), taken)
