"""What is counted at a clumsy table."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    games: int = 0
    rounds: int = 0
    wrong_rounds: int = 0
    #: Rounds that the players gave up on, and scored by their piles or totals.
    rescued_rounds: int = 0
    #: The taps that faultless play would have taken.
    taps: int = 0
    #: From a slip's number to how often it was made.
    slips: Counter[int] = field(default_factory=Counter)
    #: The control cards and name cards of each repair.
    repairs: list[int] = field(default_factory=list)
    #: The real cards that were tapped in repairs.
    cards_in_repairs: int = 0
    #: Asked although the companion's game was right, and the tap was meant.
    needless_questions: int = 0
    #: The Confirms that a careful table asks for in every round.
    routine_confirms: int = 0

    def add(self, other: "Tally") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)
