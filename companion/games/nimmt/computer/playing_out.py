"""Playing many rounds to their end at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from companion.games.nimmt.computer.habits import Habits
from companion.games.nimmt.computer.many_rows import Bytes, ManyRows


@dataclass
class ManyHands:
    """One seat at many tables: its cards, and the habit by which it plays each."""

    cards: Bytes
    #: A line for each card still to be played, the next one first.
    habits: Bytes

    def play(self, rows: ManyRows, habits: Habits) -> Bytes:
        card, self.cards = habits.pick(rows, self.cards, self.habits[0])
        self.habits = self.habits[1:]
        return card


def play_together(rows: ManyRows, seats: Sequence[ManyHands], habits: Habits) -> Bytes:
    """The bull heads that each seat takes. The deck's 171 fit in a byte."""
    taken = np.zeros((len(seats), rows.last.shape[1]), np.uint8)
    while len(seats[0].cards):
        taken += rows.place_trick(np.stack([seat.play(rows, habits) for seat in seats]))
    return taken


def play_in_turn(
    rows: ManyRows, seats: Sequence[ManyHands], habits: Habits, first: int
) -> Bytes:
    taken = np.zeros((len(seats), rows.last.shape[1]), np.uint8)
    for seat in cycle([*range(first, len(seats)), *range(first)]):
        if not len(seats[seat].cards):
            break
        taken[seat] += rows.place(seats[seat].play(rows, habits))
    return taken
