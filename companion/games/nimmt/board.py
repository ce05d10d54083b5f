"""The public side of 6 nimmt!, which is all of it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

ROW_COUNT = 4
FULL_ROW = 5
TRICKS = 10
HIGHEST_CARD = 104

Rows = tuple[tuple[int, ...], ...]


def bull_heads(card: int) -> int:
    if card == 55:
        return 7
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    return 2 if card % 5 == 0 else 1


def cost(cards: Iterable[int]) -> int:
    return sum(map(bull_heads, cards))


@dataclass(frozen=True, slots=True)
class Play:
    """A card of a trick, and what became of it."""

    card: int
    #: None while nobody has said whose it is.
    player: str | None
    #: From 1, once it is placed.
    row: int | None = None
    taken: tuple[int, ...] = ()


@dataclass(frozen=True)
class NimmtBoard:
    """The four rows, the trick and the piles."""

    players: tuple[str, ...]
    rows: Rows
    trick_number: int
    #: The trick in play; until its first card, the one before.
    trick: tuple[Play, ...]
    #: Whether every card of `trick` lies in its row.
    settled: bool
    #: The rows that the awaited player may choose from.
    choosing: tuple[int, ...]
    taken: dict[str, tuple[int, ...]]

    def as_json(self) -> dict[str, Any]:
        return {
            "rows": [list(row) for row in self.rows],
            "row_heads": [[bull_heads(card) for card in row] for row in self.rows],
            "trick_number": self.trick_number,
            "trick": [
                asdict(play)
                | {"heads": bull_heads(play.card), "cost": cost(play.taken)}
                for play in self.trick
            ],
            "choosing": list(self.choosing),
        }
