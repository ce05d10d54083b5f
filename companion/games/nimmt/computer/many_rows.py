"""The placing rules once more, for thousands of tables at a time.

The last axis of every array counts the tables. Cards are bytes, and subtraction wraps
round: a card less a higher one is over `NO_FIT`, so the smallest difference is the
smallest gap. Choices are made by multiplying with 0 or 1, which NumPy does many times
faster than `where` or indexing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from companion.games.nimmt.board import (
    FULL_ROW,
    HIGHEST_CARD,
    ROW_COUNT,
    Rows,
    bull_heads,
    cost,
)

Bytes = NDArray[np.uint8]

NO_FIT = 150
BULL_HEADS = np.array([0, *map(bull_heads, range(1, HIGHEST_CARD + 1))], np.uint8)
ROW_INDEX = np.arange(ROW_COUNT, dtype=np.uint8)[:, None]
#: Dearer than any row, whose bull heads are counted in quarters here.
SHUT = np.uint8(128)


def ones_where(condition: NDArray[np.bool_]) -> Bytes:
    return condition.view(np.uint8)


@dataclass
class ManyRows:
    """The four rows of many tables: only their ends, lengths and bull heads matter."""

    first: Bytes
    last: Bytes
    length: Bytes
    heads: Bytes
    both_ends: bool

    @classmethod
    def of(cls, tables: Sequence[Rows], both_ends: bool, copies: int = 1) -> Self:
        facts = [
            [(row[0], row[-1], len(row), cost(row)) for row in rows] for rows in tables
        ]
        first, last, length, heads = np.array(facts, np.uint8).T.repeat(copies, axis=2)
        return cls(first, last, length, heads, both_ends)

    def place(self, card: Bytes, chosen_row: Bytes | None = None) -> Bytes:
        """Place a card at each table, and give the bull heads that it takes.

        A player who has a choice takes `chosen_row`, from 0, or else the cheapest.
        """
        gap = card - self.last
        if self.both_ends:
            np.minimum(gap, self.first - card, out=gap)
        smallest_gap = gap.min(axis=0)
        fits_nowhere = smallest_gap > NO_FIT
        price = self.heads * ones_where((self.length == FULL_ROW) | fits_nowhere)
        if chosen_row is None:
            is_shut = ones_where((gap != smallest_gap) & ~fits_nowhere)
            offers = price * ROW_COUNT + ROW_INDEX + is_shut * SHUT
            chosen_row = offers.min(axis=0) & (ROW_COUNT - 1)
        joins = ones_where(chosen_row == ROW_INDEX)
        taken = price * joins
        self._add(card, joins, stays=ones_where(taken == 0))
        heads_taken: Bytes = taken.max(axis=0)
        return heads_taken

    def place_trick(self, cards: Bytes) -> Bytes:
        """Place a card for each seat, lowest first, and give each seat's take."""
        taken = np.zeros_like(cards)
        card = np.zeros_like(cards[0])
        for _ in cards:
            above = card + 1
            card = above + (cards - above).min(axis=0)
            taken += ones_where(cards == card) * self.place(card)
        return taken

    def _add(self, card: Bytes, joins: Bytes, stays: Bytes) -> None:
        joining = joins * card
        self.length = self.length * stays + joins
        self.heads = self.heads * stays + joins * BULL_HEADS.take(card)
        self.last = np.maximum(self.last * stays, joining)
        if self.both_ends:
            # Less one, a 0 for "no card" wraps round to the highest byte.
            self.first = np.minimum(self.first * stays - 1, joining - 1) + 1
