"""The events, prompts and refusals of Inchiki ha Nashi. None holds a secret card."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.events import Event, PlayersEvent, Weight
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.verdicts import Verdict
from companion.language.text import Fact

# Events


@dataclass(frozen=True)
class Draw(Fact):
    player: str
    cards: int
    #: Whether the pile ran out before the penalty was drawn in full.
    ran_out: bool
    #: Whether the played cards must first be shuffled into a new pile.
    reshuffle: bool


@dataclass(frozen=True)
class Instructed(PlayersEvent):
    kind = "instructed"
    weight = Weight.ECHO
    instruction: int


class NextPlayerNamed(PlayersEvent):
    kind = "player_named"
    weight = Weight.ECHO


@dataclass(frozen=True)
class LaidFaceDown(PlayersEvent):
    kind = "laid_face_down"
    weight = Weight.ECHO
    face_down: int


class PlayComplete(PlayersEvent):
    kind = "play_complete"
    weight = Weight.ECHO


@dataclass(frozen=True)
class Passed(PlayersEvent):
    kind = "passed"
    weight = Weight.ECHO
    draw: Draw


@dataclass(frozen=True)
class Revealed(PlayersEvent):
    """A play's cards are turned up, and it has its verdict."""

    kind = "revealed"
    weight = Weight.MOMENT
    judge: str
    instruction: int
    cards: tuple[str, ...]
    #: None when the player tried to go out.
    call: InchikiCall | None
    verdict: Verdict
    draw: Draw | None

    @property
    def actor(self) -> str:
        return self.judge if self.call else self.player


@dataclass(frozen=True)
class CallReplaced(PlayersEvent):
    kind = "call_replaced"
    weight = Weight.DETAIL
    #: The call's penalty, which no longer holds.
    draw: Draw | None


@dataclass(frozen=True)
class HandsEntered(Event):
    kind = "hands_entered"
    weight = Weight.ASIDE
    hands: Mapping[str, int]


@dataclass(frozen=True)
class HandsAccepted(Event):
    kind = "hands_accepted"
    weight = Weight.ASIDE
    hands: Mapping[str, int]


InchikiEvent = (
    Instructed
    | NextPlayerNamed
    | LaidFaceDown
    | Passed
    | Revealed
    | CallReplaced
    | HandsEntered
    | HandsAccepted
)


@dataclass(frozen=True)
class Headline(Fact):
    """A verdict, as the table would shout it."""

    verdict: Verdict


@dataclass(frozen=True)
class AfterReveal(Fact):
    """Who draws after a reveal, or who went out."""

    reveal: Revealed


# Prompts


@dataclass(frozen=True)
class TurnInstruction(Fact):
    player: str
    is_a_computer: bool


@dataclass(frozen=True)
class PlayOrPass(Fact):
    player: str
    instruction: int


@dataclass(frozen=True)
class MakeTheCall(Fact):
    judge: str
    player: str


@dataclass(frozen=True)
class WasThatTheLast(Fact):
    judge: str
    player: str


@dataclass(frozen=True)
class IsYourHandEmpty(Fact):
    player: str
    next_player: str


InchikiPrompt = (
    IsYourHandEmpty | TurnInstruction | PlayOrPass | MakeTheCall | WasThatTheLast
)


@dataclass(frozen=True)
class SayWhenComplete(Fact):
    """The judge is a computer."""

    judge: str
    player: str


@dataclass(frozen=True)
class LastOrComplete(Fact):
    """The same, when the cards down have reached the count."""

    judge: str
    player: str


@dataclass(frozen=True)
class ConfirmHands(Fact):
    #: Of all but the winner.
    hands: Mapping[str, int]


# Refusals


class NotAnInchikiCard(Fact): ...


class NothingToJudge(Fact): ...


class AlreadyInstructed(Fact): ...


class InstructionComesFirst(Fact): ...


class AlreadyDown(Fact): ...


class TooLateToPass(Fact): ...


class HandsOverSecrets(Fact): ...


@dataclass(frozen=True)
class ImpossibleHands(Fact):
    cards_in_box: int


class ImpossibleTotals(Fact): ...


@dataclass(frozen=True)
class TooFewCards(Fact):
    players: int
    needed: int
    cards_in_box: int


class NothingToGoOutWith(Fact): ...


class GoingOutIsNotDeclared(Fact): ...


@dataclass(frozen=True)
class SomeoneIsOut(Fact):
    player: str


@dataclass(frozen=True)
class OnlyTheWinnerHoldsNone(Fact):
    player: str
    cards_in_box: int


class MoreThanTheBox(Fact): ...


GoingOutRefusal = (
    NothingToGoOutWith
    | GoingOutIsNotDeclared
    | SomeoneIsOut
    | OnlyTheWinnerHoldsNone
    | MoreThanTheBox
)
InchikiRefusal = (
    NotAnInchikiCard
    | NothingToJudge
    | AlreadyInstructed
    | InstructionComesFirst
    | AlreadyDown
    | TooLateToPass
    | HandsOverSecrets
    | ImpossibleHands
    | ImpossibleTotals
    | TooFewCards
)
