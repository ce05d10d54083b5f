"""Why an input is refused in any game. Each game adds reasons of its own."""

from dataclasses import dataclass

from companion.engine.inputs import Call, Control, Row
from companion.language.text import Fact, Words


class GameIsOver(Fact): ...


class NothingToUndo(Fact): ...


class NothingToRedo(Fact): ...


@dataclass(frozen=True)
class NotTheirTurn(Fact):
    player: str


@dataclass(frozen=True)
class NobodyOfThatName(Fact):
    seated: tuple[str, ...]


@dataclass(frozen=True)
class OneNumberEach(Fact):
    seated: tuple[str, ...]


class TotalsOverSecrets(Fact): ...


class NothingToConfirm(Fact): ...


class NothingToTakeBack(Fact): ...


class NoRoundUnderWay(Fact): ...


@dataclass(frozen=True)
class NoUseNow(Fact):
    control: Control | Call | Row


class HeldBack(Fact):
    """A card between two rounds, which may only have brushed the reader."""


class OnlyTotals(Fact): ...


class NoRoundJustEnded(Fact): ...


@dataclass(frozen=True)
class AlreadyPlaying(Fact):
    player: str


@dataclass(frozen=True)
class NoSuchSeat(Fact):
    last: int


class JoinInMidRound(Fact): ...


class LeaveInMidTurn(Fact): ...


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


class NameEmpty(Fact): ...


@dataclass(frozen=True)
class NamesAlike(Fact):
    first: str
    second: str


class OnlyCardsCanBeGiven(Fact): ...


class TurnsCannotBeGiven(Fact): ...


@dataclass(frozen=True)
class HasNotPlayedYet(Fact):
    player: str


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
    | HeldBack
    | OnlyTotals
    | NoRoundJustEnded
)
SeatingRefusal = (
    AlreadyPlaying | NoSuchSeat | JoinInMidRound | LeaveInMidTurn | SeatsOutOfRange
)
NameRefusal = NameTooLong | NameCannotBeShown | NameEmpty | NamesAlike
RepairRefusal = (
    OnlyCardsCanBeGiven
    | TurnsCannotBeGiven
    | HasNotPlayedYet
    | WouldReveal
    | TotalsWouldMove
)
