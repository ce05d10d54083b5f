"""Rules of thumb for picking a card, quick enough to play out thousands of deals.

A habit is a table that gives a card's *reluctance* from its *prospect*: the gap to its
row, and that row's length and bull heads. The card of least reluctance is played.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from companion.games.nimmt.board import FULL_ROW, HIGHEST_CARD
from companion.games.nimmt.computer.many_rows import Bytes, ManyRows, ones_where
from companion.games.nimmt.computer.weights import WEIGHTS, Curve, Weights

Shorts = NDArray[np.uint16]
Integers = NDArray[np.int64]

# A prospect is gap × 256 + length × 32 + bull heads. A card that fits nowhere has
# length 0, the cheapest row's bull heads, and a "gap" of TOO_LOW + card ÷ 4.
PER_GAP, PER_CARD = 256, 32
TOO_LOW = HIGHEST_CARD
GAPS = TOO_LOW + HIGHEST_CARD // 4 + 1
PROSPECTS = GAPS * PER_GAP
#: A reluctance is a multiple of this, which leaves room for a card's place in the hand.
SLOTS = 16
#: The weights' curves are given at these gaps, and at these cards of the whole deck.
GAP_POINTS = (1, 3, 6, 12, 24, 60)
CARD_POINTS = (1, 15, 35, 65, 90, 104)
#: The weights are those of a table at which so many others lay a card at the same time.
USUAL_RIVALS = 3


class Habit(IntEnum):
    #: The first card in the hand, and so any card of a shuffled one.
    ANY = 0
    #: The fewest bull heads if it were placed alone, and then the smallest gap.
    GREEDY = 1
    #: Also minds the cards that may come between, and which cards are worth keeping.
    WARY = 2


@dataclass(frozen=True)
class Habits:
    """The tables of all three habits, for one size of table and deck."""

    #: By habit × PROSPECTS + prospect.
    by_prospect: Shorts
    #: What a wary player adds, by card.
    by_card: Shorts

    @classmethod
    def weighted(cls, weights: Weights, rivals: int, highest_card: int) -> Self:
        tables = np.zeros((len(Habit), GAPS, PER_GAP // PER_CARD, PER_CARD), np.int64)
        _fill_greedy(tables[Habit.GREEDY])
        _fill_wary(tables[Habit.WARY], weights, rivals, highest_card)
        in_whole_deck = np.arange(highest_card + 1) * HIGHEST_CARD // highest_card
        keeping = _along(weights.keeping, CARD_POINTS, in_whole_deck)
        by_card = (keeping - keeping.min()).clip(0, 500) * SLOTS
        return cls((tables.ravel() * SLOTS).astype("u2"), by_card.astype("u2"))

    def reluctance(self, rows: ManyRows, hands: Bytes, habit: Bytes) -> Shorts:
        """Of each card in each table's hand, by the habit at that table."""
        offset = habit.astype(np.intp) * PROSPECTS
        reluctance = self.by_prospect.take(_prospects(rows, hands) + offset)
        is_wary = habit == Habit.WARY.value
        if is_wary.any():
            reluctance += self.by_card.take(hands) * is_wary.astype(np.uint16)
        return reluctance

    def pick(self, rows: ManyRows, hands: Bytes, habit: Bytes) -> tuple[Bytes, Bytes]:
        """The card that is played at each table, and the hands that are left."""
        if len(hands) == 1 or not habit.any():
            return hands[0], hands[1:]
        slots = np.arange(len(hands), dtype=np.uint16)[:, None]
        order = self.reluctance(rows, hands, habit) + slots
        is_picked = ones_where(order == order.min(axis=0))
        card = (hands * is_picked).max(axis=0)
        # The first card moves into the slot of the one that is played.
        return card, hands[1:] + is_picked[1:] * (hands[0] - card)


@lru_cache(maxsize=4)
def habits_for(players: int, in_turn: bool, highest_card: int) -> Habits:
    rivals = 0 if in_turn else players - 1
    return Habits.weighted(WEIGHTS, rivals, highest_card)


def _prospects(rows: ManyRows, hands: Bytes) -> Shorts:
    cards = hands.astype(np.uint16) * PER_GAP
    row_part = (rows.length * PER_CARD + rows.heads).astype(np.uint16)
    cheapest = rows.heads.min(axis=0).astype(np.uint16)
    best: Shorts = (cards >> 2 & 0xFF00) + (cheapest + TOO_LOW * PER_GAP)
    for end in rows.last.astype(np.uint16) * PER_GAP - row_part:
        np.minimum(best, cards - end, out=best)
    if rows.both_ends:
        for end in rows.first.astype(np.uint16) * PER_GAP + row_part:
            np.minimum(best, end - cards, out=best)
    return best


def _fill_greedy(table: Integers) -> None:
    gap, heads = np.arange(GAPS)[:, None], np.arange(PER_CARD)
    table[:] = gap[:, None].clip(0, TOO_LOW)
    table[:, FULL_ROW] += heads * (TOO_LOW + 1)
    table[:, 0] += heads * (TOO_LOW + 1)


def _fill_wary(table: Integers, weights: Weights, rivals: int, highest: int) -> None:
    gap, heads = np.arange(GAPS)[:, None], np.arange(PER_CARD)
    # More rivals, or a smaller deck, make the same gap more dangerous.
    felt_gap = 1 + (gap - 1) * rivals * HIGHEST_CARD // (USUAL_RIVALS * highest)
    low_card = ((gap - TOO_LOW) * 4 + 2) * HIGHEST_CARD // highest
    for length, (base, risk) in enumerate(zip(weights.base, weights.risk, strict=True)):
        points, at = (GAP_POINTS, felt_gap) if length else (CARD_POINTS, low_card)
        table[:, length] = _along(base, points, at) + _along(risk, points, at) * heads
    table[:] = (table + 500).clip(0, 3500)


def _along(curve: Curve, points: tuple[int, ...], at: Integers) -> Integers:
    """Straight lines between the points. In integers, so that all machines agree."""
    x, y = np.array(points), np.array(curve)
    at = at.clip(x[0], x[-1])
    left = (np.searchsorted(x, at) - 1).clip(0)
    rise, run = y[left + 1] - y[left], x[left + 1] - x[left]
    value: Integers = y[left] + rise * (at - x[left]) // run
    return value
