"""Why an input is refused in any game. Each game adds reasons of its own."""

from dataclasses import dataclass

from companion.engine.inputs import Call, Control, Row
from companion.language.text import Fact, Words


@dataclass(frozen=True)
class GameIsOver(Fact): ...


@dataclass(frozen=True)
class NothingToUndo(Fact): ...


@dataclass(frozen=True)
class NothingToRedo(Fact): ...


@dataclass(frozen=True)
class NotTheirTurn(Fact):
    player: str


@dataclass(frozen=True)
class NobodyOfThatName(Fact):
    seated: tuple[str, ...]


@dataclass(frozen=True)
class OneNumberEach(Fact):
    #: The word before the numbers.
    of: str
    seated: tuple[str, ...]


@dataclass(frozen=True)
class TotalsOverSecrets(Fact): ...


@dataclass(frozen=True)
class NothingToConfirm(Fact): ...


@dataclass(frozen=True)
class NothingToTakeBack(Fact): ...


@dataclass(frozen=True)
class NoRoundUnderWay(Fact): ...


@dataclass(frozen=True)
class NoUseNow(Fact):
    control: Control | Call | Row


@dataclass(frozen=True)
class NotInThisGame(Fact):
    """A control card of another game."""

    title: Words


@dataclass(frozen=True)
class HeldBack(Fact):
    """A card between two rounds, which may only have brushed the reader."""


class CountedBefore(Fact):
    """A game's reason for refusing a card that contradicts an earlier tap of it."""


@dataclass(frozen=True)
class AlreadyPlaying(Fact):
    player: str


@dataclass(frozen=True)
class NoSuchSeat(Fact):
    last: int


@dataclass(frozen=True)
class ReseatInMidRound(Fact): ...


@dataclass(frozen=True)
class SeatsOutOfRange(Fact):
    title: Words
    seats: range


@dataclass(frozen=True)
class NameTooLong(Fact):
    typed: str
    longest: int


@dataclass(frozen=True)
class NameCannotBeShown(Fact):
    typed: str


@dataclass(frozen=True)
class NameEmpty(Fact): ...


@dataclass(frozen=True)
class NamesAlike(Fact):
    first: str
    second: str


@dataclass(frozen=True)
class OnlyCardsCanBeGiven(Fact): ...


@dataclass(frozen=True)
class TurnsCannotBeGiven(Fact): ...


@dataclass(frozen=True)
class HasNotPlayedYet(Fact):
    player: str


@dataclass(frozen=True)
class WouldReveal(Fact): ...


@dataclass(frozen=True)
class TotalsWouldMove(Fact):
    round: int


Refusal = (
    GameIsOver
    | NothingToUndo
    | NothingToRedo
    | NotTheirTurn
    | NobodyOfThatName
    | OneNumberEach
    | TotalsOverSecrets
    | NothingToConfirm
    | NothingToTakeBack
    | NoRoundUnderWay
    | NoUseNow
    | NotInThisGame
    | HeldBack
)
SeatingRefusal = AlreadyPlaying | NoSuchSeat | ReseatInMidRound | SeatsOutOfRange
NameRefusal = NameTooLong | NameCannotBeShown | NameEmpty | NamesAlike
RepairRefusal = (
    OnlyCardsCanBeGiven
    | TurnsCannotBeGiven
    | HasNotPlayedYet
    | WouldReveal
    | TotalsWouldMove
)
