"""Where a card goes."""

from companion.games.nimmt.board import FULL_ROW, Rows


def fitting_rows(rows: Rows, card: int, both_ends: bool) -> list[int]:
    """The rows, from 1, where the card leaves the smallest gap: none if it fits nowhere, two on a tie."""
    gaps = {}
    for number, row in enumerate(rows, start=1):
        if card > row[-1]:
            gaps[number] = card - row[-1]
        elif both_ends and card < row[0]:
            gaps[number] = row[0] - card
    return [number for number, gap in gaps.items() if gap == min(gaps.values())]


def place(
    rows: Rows, card: int, number: int, fits: bool
) -> tuple[Rows, tuple[int, ...]]:
    """The rows with the card in row `number`, and the cards that its player takes."""
    row = rows[number - 1]
    taken = row if not fits or len(row) == FULL_ROW else ()
    grown = (card,) if taken else tuple(sorted((*row, card)))
    return (*rows[: number - 1], grown, *rows[number:]), taken
