"""All that a player may know when they must play or call."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.games.inchiki.turns import PastTurn
from companion.games.inchiki.verdicts import ANT

#: With no deck enrolled, the box is taken to hold so many of each card that has shown.
GUESSED_OF_A_NUMBER, GUESSED_ANTS = 8, 5


@dataclass(frozen=True)
class InchikiPosition:
    """One player's own hand, and what the whole table has seen."""

    hand: tuple[str, ...] = field(repr=False)
    #: Whose turn it is, and who judges it. The hand is one of theirs.
    player: str
    judge: str
    instruction: int
    #: How many cards each player holds, those that are face down included.
    held: Mapping[str, int]
    face_down: int = 0
    this_round: tuple[PastTurn, ...] = ()
    earlier_rounds: tuple[PastTurn, ...] = ()
    #: Since the last reshuffle.
    discards: tuple[str, ...] = ()
    #: How many of each number card are enrolled.
    enrolled: Mapping[str, int] = field(default_factory=dict)

    @property
    def turns(self) -> tuple[PastTurn, ...]:
        return self.earlier_rounds + self.this_round

    def deck(self) -> Counter[str]:
        if self.enrolled:
            return Counter(self.enrolled)
        shown = {str(self.instruction), *self.hand}
        for turn in self.turns:
            shown.update((str(turn.instruction), *turn.cards))
        return Counter(dict.fromkeys(shown, GUESSED_OF_A_NUMBER) | {ANT: GUESSED_ANTS})
