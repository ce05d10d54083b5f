"""The public side of 6 nimmt!, which is all of it."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any

ROW_COUNT = 4
FULL_ROW = 5
TRICKS = 10
HIGHEST_CARD = 104
CARDS = {str(card): card for card in range(1, HIGHEST_CARD + 1)}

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
class TrickCard:
    """A card of a trick, and what became of it."""

    card: int
    #: None while nobody has said whose it is.
    player: str | None
    #: From 1, once it is placed.
    row: int | None = None
    taken: tuple[int, ...] = ()


@dataclass(frozen=True)
class Pile:
    """The cards that one player has tapped in a count of the piles."""

    player: str
    #: In the order of tapping.
    cards: tuple[int, ...]
    #: Whether the next card joins this pile.
    is_open: bool
    #: What the tricks gave this player. None if no trick was watched.
    by_tricks: tuple[int, ...] | None

    @property
    def heads(self) -> int:
        return cost(self.cards)

    @property
    def extra(self) -> tuple[int, ...]:
        """Tapped, although the tricks did not put them here."""
        if self.by_tricks is None:
            return ()
        return tuple(card for card in self.cards if card not in self.by_tricks)

    @property
    def missing(self) -> tuple[int, ...]:
        """Put here by the tricks, but not tapped."""
        return tuple(card for card in self.by_tricks or () if card not in self.cards)

    def as_json(self) -> dict[str, Any]:
        return {
            "player": self.player,
            "cards": list(self.cards),
            "heads": self.heads,
            "open": self.is_open,
            "extra": list(self.extra),
            "missing": list(self.missing),
        }


@dataclass(frozen=True)
class NimmtBoard:
    """The four rows, the trick and the piles."""

    players: tuple[str, ...]
    rows: Rows
    trick_number: int
    #: The trick in play; until its first card, the one before.
    trick: tuple[TrickCard, ...]
    #: Whether every card of `trick` lies in its row.
    settled: bool
    #: The rows that the awaited player may choose from.
    choosing: tuple[int, ...]
    taken: dict[str, tuple[int, ...]]
    #: The one of `choosing` that Confirm would choose.
    pointed: int | None = None
    #: One for each player, if the round is scored by a count of the piles.
    piles: tuple[Pile, ...] = ()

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
            "pointed": self.pointed,
            "piles": [pile.as_json() for pile in self.piles],
        }
