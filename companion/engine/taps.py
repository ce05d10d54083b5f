"""The standing moves as a repair sees them: each with its round, turn and player."""

from dataclasses import dataclass

from companion.engine.computer_hands import turning_up
from companion.engine.inputs import Action, Card, Control, Input, Player, Row
from companion.engine.labels import FaceDownCard
from companion.engine.match import Match
from companion.engine.move_history import MoveHistory, Step
from companion.engine.prompts import Decision


@dataclass(frozen=True)
class Asking:
    """A question, and the round in which it was asked."""

    round: int
    question: Decision


@dataclass(frozen=True)
class Tap:
    """One move of a repair's draft."""

    move: Input
    #: What a screen may say of it.
    shown: Action | FaceDownCard
    round: int
    #: The trick or turn, from 1; 0 for what belongs to none, such as a start card.
    turn: int
    player: str | None = None
    #: Still face down at the table: it is never named, and no repair may turn it up.
    secret: bool = False
    #: Set if it answered a question. It is replayed wherever that is asked again.
    answers: Asking | None = None
    #: Whether its round had begun before it.
    in_mid_round: bool = False
    #: Whose card the game was waiting for.
    awaited: str | None = None
    #: Its place among the steps of the history. None for a tap that a repair added.
    step: int | None = None
    #: A computer's one card of a trick. It is replayed where that is awaited again.
    is_turned_up: bool = False

    @property
    def is_a_card(self) -> bool:
        """Whether a card was played, and not only used to point at something."""
        return isinstance(self.move.action, Card) and not self.answers


def taps_of(history: MoveHistory) -> tuple[Tap, ...]:
    history = history.unasked()
    public = len(history.public().steps)
    # Without its tag, a revealed card cannot be matched with one face down.
    hides_tags = public < len(history.steps)
    return tuple(
        _tap(step, index, secret=index >= public, hides_tag=hides_tags)
        for index, step in enumerate(history.steps)
        if not (_only_points(step) or step.confirms_the_finish)
    )


def asking(match: Match) -> Asking | None:
    question = match.prompt().question
    return Asking(match.round_number, question) if question else None


def _only_points(step: Step) -> bool:
    """Such a step waits for a Confirm, which then stands for both."""
    return bool(step.match.prompt().pointed) and isinstance(step.move.action, Card)


def _tap(step: Step, index: int, secret: bool, hides_tag: bool) -> Tap:
    before, move = step.before, step.move
    prompt = before.prompt()
    if move.action is Control.CONFIRM and prompt.pointed:
        move = Input(prompt.pointed)
    answers = _answered_by(move.action, before)
    hidden = secret and isinstance(move.action, Card)
    return Tap(
        move=Input(move.action) if hides_tag and not secret else move,
        shown=FaceDownCard() if hidden else move.action,
        round=step.round,
        turn=step.turn,
        player=prompt.player if answers else _actor(step),
        secret=secret,
        answers=answers,
        in_mid_round=before.round.begun,
        awaited=prompt.player,
        step=index,
        is_turned_up=isinstance(move.action, Card) and bool(turning_up(before)),
    )


def _answered_by(action: Action, before: Match) -> Asking | None:
    asked = asking(before)
    # Totals may be entered over a question, and are no answer to it.
    if not asked or not isinstance(action, Card | Row | Player):
        return None
    if isinstance(action, Player):
        # An owner may be named before the row is chosen, and is kept until asked for.
        return Asking(asked.round, Decision(Player, asked.question.about))
    return asked


def _actor(step: Step) -> str | None:
    happened = step.match.happened
    return happened[0].actor if happened else None
