"""Who must do what now."""

from dataclasses import dataclass

from companion.engine.inputs import Action, Card, Player, Row
from companion.language.text import Fact


@dataclass(frozen=True)
class Choice:
    action: Action
    #: What it would mean, for those who cannot see the table.
    note: Fact | None = None


@dataclass(frozen=True)
class Question:
    """Play waits for an answer about a card. A repair finds the answer by this."""

    wants: type[Row] | type[Player]
    about: Card


@dataclass(frozen=True)
class Prompt:
    """What the game is waiting for, and from whom."""

    ask: Fact
    player: str | None = None
    choices: tuple[Choice, ...] = ()
    #: Set when nothing but one of `choices` will do.
    question: Question | None = None


@dataclass(frozen=True)
class DealFirst(Fact):
    round: int
    then: Fact


@dataclass(frozen=True)
class Winners(Fact):
    players: tuple[str, ...]
