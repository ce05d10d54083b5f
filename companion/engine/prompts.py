"""Who must do what now."""

from dataclasses import dataclass

from companion.engine.inputs import Action, Card, Control, Counts, Player, Row
from companion.language.text import Fact, Words


@dataclass(frozen=True)
class Choice:
    """Something that the prompt may be answered with."""

    action: Action
    #: What it would mean, for those who cannot see the table.
    note: Fact | None = None


@dataclass(frozen=True)
class Decision:
    """Play waits for an answer about a card. A repair finds the answer by this."""

    wants: type[Row] | type[Player]
    about: Card


@dataclass(frozen=True)
class Question:
    """One short sentence to answer with yes or no. It may be ignored."""

    #: In a few words, for the largest letters.
    headline: Words
    text: Words


@dataclass(frozen=True)
class Prompt:
    """What the game is waiting for, and from whom."""

    ask: Fact
    player: str | None = None
    choices: tuple[Choice, ...] = ()
    #: Set when nothing but one of `choices` will do.
    question: Decision | None = None
    #: The answer to `question` that is pointed at, and that Confirm would give.
    pointed: Action | None = None
    #: The numbers that Confirm would accept, and that the table may correct.
    counts: Counts | None = None

    def offers(self, action: Action) -> bool:
        return any(choice.action == action for choice in self.choices)


CONFIRM = Choice(Control.CONFIRM)


@dataclass(frozen=True)
class ConfirmRedeal(Fact):
    round: int


class ConfirmFinish(Fact): ...


@dataclass(frozen=True)
class EnterTotals(Fact):
    round: int


@dataclass(frozen=True)
class DealFirst(Fact):
    round: int
    then: Fact


@dataclass(frozen=True)
class Winners(Fact):
    players: tuple[str, ...]
