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
class HeldBack(Fact):
    """A card between two rounds, which may only have brushed the reader."""


@dataclass(frozen=True)
class OnlyTotals(Fact): ...


@dataclass(frozen=True)
class NoRoundJustEnded(Fact): ...


@dataclass(frozen=True)
class AlreadyPlaying(Fact):
    player: str


@dataclass(frozen=True)
class NoSuchSeat(Fact):
    last: int


@dataclass(frozen=True)
class JoinInMidRound(Fact): ...


@dataclass(frozen=True)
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
