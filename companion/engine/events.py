"""What an input causes. These are the engine's events; each game adds its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import ClassVar

from companion.language.text import Fact


class Weight(Enum):
    """How much an event matters, for outputs that know no game."""

    #: The input itself, said back.
    ECHO = auto()
    #: A consequence that the board shows too.
    DETAIL = auto()
    #: What the table stops to look at.
    MOMENT = auto()
    #: Something that belongs to no trick or turn.
    ASIDE = auto()
    ENDING = auto()


@dataclass(frozen=True)
class Event(Fact):
    """Something public that happened. Its fields are its facts in the JSON view."""

    kind: ClassVar[str]
    weight: ClassVar[Weight]

    @property
    def actor(self) -> str | None:
        """The player whose input this answers."""
        return None

    def repeats(self, earlier: "Event") -> bool:
        """Whether this says all that `earlier` did, so that a voice can skip that."""
        return False


@dataclass(frozen=True)
class PlayersEvent(Event):
    """An event of one player's doing."""

    player: str

    @property
    def actor(self) -> str | None:
        return self.player


@dataclass(frozen=True)
class TotalsEntered(Event):
    kind = "totals_entered"
    weight = Weight.ASIDE
    round: int


@dataclass(frozen=True)
class CountStarted(Event):
    kind = "count_started"
    weight = Weight.ASIDE
    round: int


@dataclass(frozen=True)
class Joined(Event):
    kind = "joined"
    weight = Weight.ASIDE
    player: str
    seat: int


@dataclass(frozen=True)
class Left(Event):
    kind = "left"
    weight = Weight.ASIDE
    player: str


@dataclass(frozen=True)
class RoundOver(Event):
    kind = "round_over"
    weight = Weight.ENDING
    round: int
    scores: Mapping[str, int]


@dataclass(frozen=True)
class GameOver(Event):
    kind = "game_over"
    weight = Weight.ENDING
    scores: Mapping[str, int]


class Undone(Event):
    kind = "undone"
    weight = Weight.ASIDE


class Redone(Event):
    kind = "redone"
    weight = Weight.ASIDE


class Repaired(Event):
    kind = "repaired"
    weight = Weight.ASIDE


@dataclass(frozen=True)
class TakenBack(Event):
    kind = "taken_back"
    weight = Weight.ASIDE
    round: int
    #: The trick or turn, from 1. 0 for what belongs to none, such as start cards.
    turn: int


@dataclass(frozen=True)
class RedealAsked(Event):
    kind = "redeal_asked"
    weight = Weight.ASIDE
    round: int


class FinishAsked(Event):
    kind = "finish_asked"
    weight = Weight.ASIDE


@dataclass(frozen=True)
class Redealt(Event):
    kind = "redealt"
    weight = Weight.ASIDE
    round: int


Events = tuple[Event, ...]
