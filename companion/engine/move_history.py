"""One way that a game went: the moves that stand, each with the game around it."""

from dataclasses import dataclass
from itertools import takewhile

from companion.engine.chain import Chain
from companion.engine.events import Weight
from companion.engine.inputs import CALLS, Input, Join, Leave, Player
from companion.engine.labels import FaceDownCard, Mentionable
from companion.engine.match import Match
from companion.engine.mats import NOTHING_LAID, Mats


@dataclass(frozen=True, slots=True)
class Step:
    """A move that stands, with the game before and after it."""

    before: Match
    move: Input
    match: Match

    @property
    def is_aside(self) -> bool:
        """Whether it belongs to no trick or turn, as a start card does."""
        happened = self.match.happened
        return bool(happened) and happened[0].weight is Weight.ASIDE

    @property
    def round(self) -> int:
        if self.move.action is CALLS["piles"]:
            return self.match.round_number  # it may have reopened the round before
        return self.before.round_number

    @property
    def turn(self) -> int:
        """Its trick or turn, from 1. 0 for an aside."""
        return 0 if self.is_aside else self.before.round.turns_done + 1

    @property
    def begins_something(self) -> bool:
        """Whether a round, or a count of its piles, began with it."""
        if self.move.action is CALLS["piles"]:
            return True
        has_closed = len(self.match.closed) > len(self.before.closed)
        return not self.before.round.begun and (self.match.round.begun or has_closed)

    @property
    def names_the_next(self) -> bool:
        """Whether it is a name card that says whose the next card is."""
        is_a_name = isinstance(self.move.action, Player)
        return is_a_name and not self.before.prompt().question

    def mentioned(self) -> Mentionable:
        """Its action, unless that is a card which was laid face down."""
        laid = self.match.round.face_down > self.before.round.face_down
        if laid or self.move.action in self.match.setup.game.secret_cards:
            return FaceDownCard()
        return self.move.action


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class MoveHistory:
    """One way that the game went: its start, and the steps since."""

    start: Match
    steps: Chain[Step]
    #: Cards laid on seat pads. They become steps when they are turned up.
    mats: Mats = NOTHING_LAID

    @property
    def match(self) -> Match:
        return self.steps.last.match if self.steps else self.start

    def then(self, move: Input) -> "MoveHistory":
        step = Step(self.match, move, self.match.play(move))
        return MoveHistory(self.start, self.steps.plus(step))

    def cut_to(self, length: int) -> "MoveHistory":
        if not 0 <= length <= len(self.steps):
            raise IndexError(length)
        steps = self.steps
        while len(steps) > length:
            steps = steps.earlier
        return MoveHistory(self.start, steps)

    def public(self) -> "MoveHistory":
        """Up to where the play that is still face down began."""
        steps = self.steps
        while steps and steps.last.match.round.face_down:
            steps = steps.earlier
        return MoveHistory(self.start, steps)

    def before(self, step: Step) -> "MoveHistory":
        steps = self.steps
        while steps.last is not step:
            steps = steps.earlier
        return MoveHistory(self.start, steps.earlier)

    def before_round(self) -> "MoveHistory":
        """Up to where the round under way began, also if a count has reopened it.

        Whoever joined or left after it had ended is then seated for its new deal.
        """
        number = self.match.round_number
        latest = list(
            takewhile(lambda step: step.round >= number, reversed(self.steps))
        )
        first = next(step for step in reversed(latest) if step.begins_something)
        history = self.before(first)
        for step in reversed(latest):
            if step.round > number and isinstance(step.move.action, Join | Leave):
                history = history.then(step.move)
        return history

    def count_under_way(self) -> Step | None:
        """The word `piles` that began the count, if one is open."""
        for step in reversed(self.steps):
            if step.move.action is CALLS["piles"]:
                return step
            if (
                not step.is_aside
                or step.match.showing_finished_round
                or step.begins_something
            ):
                break
        return None

    def last_turn(self) -> Step | None:
        """The first step of the last trick or turn, or of what stands in for one."""
        first = None
        for step in reversed(self.steps):
            if first and (step.round, step.turn) != (first.round, first.turn):
                break
            if step.turn:
                first = step
            elif step.begins_something:
                return step
        return first
