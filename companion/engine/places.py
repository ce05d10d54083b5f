"""One computer's hand: the cards that it was dealt in a round, each on its place."""

from dataclasses import dataclass, field
from itertools import count
from typing import Self

from companion.engine.computer_rules import HandCount
from companion.engine.inputs import Action, Input

#: The place of a card that was played before the hand was tapped again.
NOWHERE = 0


@dataclass(frozen=True, slots=True, eq=False)
class DealtCard:
    place: int
    card: Input = field(repr=False)


@dataclass(frozen=True, slots=True)
class Places:
    """Which cards are gone is taken from the rules, so undo and repair need no care.

    Of two cards that show the same, the one that was dealt first is played first.
    """

    dealt: tuple[DealtCard, ...] = ()
    #: Those that are still on the mat.
    held: tuple[DealtCard, ...] = ()
    #: Those that have left it, in order.
    played: tuple[DealtCard, ...] = ()

    @classmethod
    def unknown(cls, by_rules: HandCount) -> Self:
        """With every card that it holds still to be tapped."""
        played = tuple(DealtCard(NOWHERE, Input(card)) for card in by_rules.played)
        return cls(played, (), played)

    @property
    def taken(self) -> set[int]:
        return {each.place for each in self.held}

    @property
    def lowest_free(self) -> int:
        return next(place for place in count(1) if place not in self.taken)

    def plus(self, card: Input) -> "Places":
        dealt = DealtCard(self.lowest_free, card)
        return Places((*self.dealt, dealt), (*self.held, dealt), self.played)

    def find(self, card: Action) -> DealtCard | None:
        return next((each for each in self.held if each.card.action == card), None)

    def following(self, by_rules: HandCount) -> "Places":
        """Without draws that were taken back. Unknown, if it cannot be this hand."""
        dealt = self.dealt[: by_rules.held + len(by_rules.played)]
        hand = Places(dealt, dealt)
        for card in by_rules.played:
            if not (played := hand.find(card)):
                return Places.unknown(by_rules)
            hand = hand.without(played)
        has_a_place_each = len(hand.taken - {NOWHERE}) == len(hand.held)
        return hand if has_a_place_each else Places.unknown(by_rules)

    def without(self, played: DealtCard) -> "Places":
        held = tuple(each for each in self.held if each is not played)
        return Places(self.dealt, held, (*self.played, played))
