"""What a game says about a computer's seat: what it holds, and what it may know."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.engine.events import Event
from companion.engine.inputs import Action, Card
from companion.engine.levels import Level
from companion.language.text import Words

RoundT = TypeVar("RoundT")

#: From a level and a seed to a move. It holds a position, and nothing else.
Mind = Callable[[Level, int], tuple[Action, ...]]


@dataclass(frozen=True)
class HandCount:
    """A hand, as far as the rules know it."""

    held: int
    #: The cards that have left it in this round, in order.
    played: tuple[Card, ...] = ()
    #: How many of those, the last ones, are still face down.
    face_down: int = 0


@dataclass(frozen=True)
class Knowledge:
    """What a computer knows, beside the public side of the round."""

    player: str
    hand: tuple[Card, ...]
    totals: Mapping[str, int]
    limit: int | None
    is_last_round: bool
    #: How many of each card the table's deck has.
    enrolled: Mapping[str, int]


class ComputerRules(ABC, Generic[RoundT]):
    """The only way from a round to a computer. A game without these seats none."""

    #: Whether no two cards show the same, so that a typed card names just one.
    cards_differ = False

    @abstractmethod
    def seat(self, state: RoundT, computers: frozenset[str]) -> RoundT:
        """The fresh round with those players as computers, or raise `Refused`."""

    @abstractmethod
    def count(self, state: RoundT, player: str) -> HandCount | None:
        """None while the hands do not matter, as when the round is being scored."""

    @abstractmethod
    def can_hold(self, state: RoundT, card: Card) -> bool:
        """Whether that card can be in a hand, for all that the table has seen."""

    @abstractmethod
    def due(self, state: RoundT) -> tuple[str, ...]:
        """The computers that have something to decide."""

    @abstractmethod
    def whose(self, state: RoundT, action: Action) -> str | None:
        """The player for whom that would be done, if it cannot wait for another."""

    @abstractmethod
    def mind(self, state: RoundT, knowledge: Knowledge) -> Mind:
        """Copies what is public into a position, for the mind to think about."""

    @abstractmethod
    def is_before_the_deal(self, state: RoundT, card: Card) -> bool:
        """Whether that card could only be of a deal for which it is too early."""

    def lays_face_down(self, state: RoundT) -> bool:
        """Whether a card that is chosen now stays secret until all have played."""
        return False

    def turns_up(self, state: RoundT) -> str | None:
        """The computer whose one card of this trick is to be played now."""
        return None

    def remark(self, event: Event, player: str) -> Words | None:
        """What that computer says to something that everybody saw."""
        return None
