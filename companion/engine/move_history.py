"""One way that a game went: the moves that stand, each with the game around it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.engine.chain import Chain
from companion.engine.computer_hands import NO_HANDS, ComputerHands
from companion.engine.errors import Refused
from companion.engine.events import CountStarted, Events, Weight
from companion.engine.inputs import Card, Control, Input, Join, Leave, Player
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
        is_told_aside = bool(happened) and happened[0].weight is Weight.ASIDE
        return is_told_aside or self.confirms_the_finish

    @property
    def confirms_the_finish(self) -> bool:
        """Such a step stands or falls with the `finish` before it."""
        return self.before.to_confirm is Control.FINISH

    @property
    def round(self) -> int:
        """A recount may have reopened the round before, and then belongs to that."""
        return min(self.before.round_number, self.match.round_number)

    @property
    def turn(self) -> int:
        """Its trick or turn, from 1. 0 for an aside."""
        return 0 if self.is_aside else self.before.round.turns_done + 1

    @property
    def begins_a_recount(self) -> bool:
        return any(isinstance(event, CountStarted) for event in self.match.happened)

    @property
    def begins_something(self) -> bool:
        """Whether a round, or a recount, began with it."""
        if self.begins_a_recount:
            return True
        if self.confirms_the_finish:
            return False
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


@dataclass(frozen=True, slots=True)
class Waiting:
    """An input that was read, and cannot count until a question is answered."""

    move: Input
    is_secret: bool = False

    def mentioned(self) -> Mentionable:
        return FaceDownCard() if self.is_secret else self.move.action


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class MoveHistory:
    """One way that the game went: its start, the steps since, and what is to come."""

    start: Match
    steps: Chain[Step]
    #: Cards laid on seat pads. They become steps when they are turned up.
    mats: Mats = NOTHING_LAID
    #: They become steps, in this order, as soon as the round takes them.
    waiting: tuple[Waiting, ...] = ()
    #: What led here, as an undo would name it. None at the start of a game.
    cause: Mentionable | None = None
    #: Only `Timeline` keeps these. A history that is made from another has none.
    hands: ComputerHands = NO_HANDS

    @property
    def match(self) -> Match:
        return self.steps.last.match if self.steps else self.start

    def then(self, move: Input) -> "MoveHistory":
        step = Step(self.match, move, self.match.play(move))
        return MoveHistory(self.start, self.steps.plus(step))

    def caught_up(self) -> tuple["MoveHistory", Events]:
        """With all played that need wait no longer. What is refused then is dropped."""
        history, rest = self.with_hands(self.hands), list(self.waiting)
        events: Events = ()
        while True:
            if chosen := history.hands.to_turn_up(history.match):
                history = history.then(chosen).with_hands(history.hands)
                events += history.match.happened
            elif rest and not history.must_wait(rest[0].move):
                with suppress(Refused):
                    history = history.then(rest.pop(0).move).with_hands(history.hands)
                    events += history.match.happened
            else:
                break
        return replace(history, waiting=tuple(rest), cause=self.cause), events

    def with_hands(self, hands: ComputerHands) -> "MoveHistory":
        following = hands.following(self.match)
        return self if following is self.hands else replace(self, hands=following)

    def must_wait(self, move: Input) -> bool:
        match, hands = self.match, self.hands
        is_held_up = hands.due(match) or hands.dealing(match)
        if is_held_up and isinstance(move.action, Card | Player):
            return True
        return bool(match.to_confirm) or match.round.makes_wait(move.action)

    def cut_to(self, length: int) -> "MoveHistory":
        if not 0 <= length <= len(self.steps):
            raise IndexError(length)
        steps = self.steps
        while len(steps) > length:
            steps = steps.earlier
        return MoveHistory(self.start, steps)

    def unasked(self) -> "MoveHistory":
        """Without an open question whether to redeal or finish."""
        if not self.match.to_confirm:
            return self
        return replace(self, steps=self.steps.earlier)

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

    def steps_of_round(self, number: int) -> list[Step]:
        """From that round's first step on. It costs the same in any round."""
        latest = takewhile(lambda step: step.round >= number, reversed(self.steps))
        return list(latest)[::-1]

    def before_round(self) -> "MoveHistory":
        """Up to where the round under way began, also if a recount has reopened it.

        Whoever has joined or left since then stays so for its new deal.
        """
        steps = self.steps_of_round(self.match.round_number)
        first = next((at for at, s in enumerate(steps) if s.begins_something), None)
        if first is None:
            return self.cut_to(len(self.steps))
        history = self.before(steps[first])
        for step in steps[first:]:
            if isinstance(step.move.action, Join | Leave):
                history = history.then(step.move)
        return history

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
