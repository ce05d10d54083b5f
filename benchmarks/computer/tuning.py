"""Finds the weights of the wary habit in 6 nimmt!, and prints them.

An evolution strategy: each step tries opposite nudges on the same fresh deals, and
moves towards the better ones. The other three seats are greedy, wary or random.
"""

import sys

import numpy as np
from numpy.typing import NDArray

from companion.games.nimmt.board import HIGHEST_CARD, ROW_COUNT, TRICKS
from companion.games.nimmt.computer.habits import Habit, Habits
from companion.games.nimmt.computer.many_rows import BULL_HEADS, Bytes, ManyRows
from companion.games.nimmt.computer.playing_out import ManyHands, play_together
from companion.games.nimmt.computer.weights import WEIGHTS, Weights

Vector = NDArray[np.float64]

SEATS, DEALS, NUDGES = 4, 6000, 8
#: How far a base, a risk and a keeping weight are nudged.
SCALE = np.array([10.0] * 36 + [2.0] * 36 + [10.0] * 6)
OPPONENTS = (Habit.GREEDY, Habit.GREEDY, Habit.WARY, Habit.WARY, Habit.ANY)


def as_weights(vector: Vector) -> Weights:
    curves = [
        tuple(curve) for curve in vector.round().astype(int).reshape(-1, 6).tolist()
    ]
    return Weights(tuple(curves[:6]), tuple(curves[6:12]), curves[12])


class _Seat(ManyHands):
    """A seat that keeps to its own weights, whatever the table's are."""

    own: Habits

    def play(self, rows: ManyRows, habits: Habits) -> Bytes:
        return super().play(rows, self.own)


def excess(vector: Vector, theirs: Habits, decks: Bytes, kinds: Bytes) -> float:
    """The first seat's mean bull heads, less the others'."""
    start = decks[:ROW_COUNT]
    rows = ManyRows(start, start, np.ones_like(start), BULL_HEADS[start], False)
    hands = decks[ROW_COUNT:].reshape(SEATS, TRICKS, DEALS)
    habits = kinds[:, None].repeat(TRICKS, axis=1)
    tried = _Seat(hands[0], np.full_like(hands[0], Habit.WARY))
    tried.own = Habits.weighted(as_weights(vector), SEATS - 1, HIGHEST_CARD)
    seats = [tried, *map(ManyHands, hands[1:], habits)]
    taken = play_together(rows, seats, theirs).mean(axis=1)
    return float(taken[0] - taken[1:].mean())


def tune(steps: int) -> Weights:
    luck = np.random.default_rng(0)
    vector = np.array([*WEIGHTS.base, *WEIGHTS.risk, WEIGHTS.keeping], float).ravel()
    deck = np.tile(np.arange(1, HIGHEST_CARD + 1, dtype=np.uint8), (DEALS, 1))
    for step in range(steps):
        theirs = Habits.weighted(as_weights(vector), SEATS - 1, HIGHEST_CARD)
        slope = np.zeros_like(vector)
        for _ in range(NUDGES):
            decks = luck.permuted(deck, axis=1).T[: ROW_COUNT + SEATS * TRICKS].copy()
            kinds = luck.choice(np.array(OPPONENTS, np.uint8), (SEATS - 1, DEALS))
            nudge = luck.standard_normal(len(vector)) * SCALE
            up, down = (
                excess(vector + n, theirs, decks, kinds) for n in (nudge, -nudge)
            )
            slope += nudge * (up - down) / NUDGES
        vector -= slope * 3 * (1.1 - step / steps)
    return as_weights(vector)


if __name__ == "__main__":
    print(tune(steps=int(sys.argv[1])))
