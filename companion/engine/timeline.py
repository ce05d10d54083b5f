"""The inputs that still stand, with undo and redo.

Folding a journal through `Timeline.apply` rebuilds a game.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import Events, Redone, Repaired, Undone, Weight
from companion.engine.inputs import Control, Input
from companion.engine.labels import FaceDownCard, Mentionable, WholeRepair
from companion.engine.match import Match
from companion.engine.refusals import NothingToRedo, NothingToUndo
from companion.engine.setup import Setup


@dataclass(frozen=True)
class Rewrite:
    """A repair: keep the first `keep` standing moves, then play `moves`."""

    keep: int
    moves: tuple[Input, ...]


#: A row of the journal.
Entry = Input | Rewrite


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

    def mentioned(self) -> Mentionable:
        """Its action, unless that is a card which was laid face down."""
        laid = self.match.round.face_down > self.before.round.face_down
        if laid or self.move.action in self.match.setup.game.secret_cards:
            return FaceDownCard()
        return self.move.action


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Line:
    """One way that the game went: its start, and the steps since."""

    start: Match
    steps: Chain[Step]

    @property
    def match(self) -> Match:
        return self.steps.last.match if self.steps else self.start

    def then(self, move: Input) -> "Line":
        step = Step(self.match, move, self.match.play(move))
        return Line(self.start, self.steps.plus(step))

    def cut_to(self, length: int) -> "Line":
        if not 0 <= length <= len(self.steps):
            raise IndexError(length)
        steps = self.steps
        while len(steps) > length:
            steps = steps.earlier
        return Line(self.start, steps)

    def public(self) -> "Line":
        """Up to where the play that is still face down began."""
        steps = self.steps
        while steps and steps.last.match.round.face_down:
            steps = steps.earlier
        return Line(self.start, steps)


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Timeline:
    """A game's line, and the lines that undo and redo lead to."""

    line: Line
    undos: Chain[Line]
    redos: Chain[Line]
    #: What the last entry caused.
    events: Events = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(Line(Match.start(setup), Chain()), Chain(), Chain())

    @property
    def match(self) -> Match:
        return self.line.match

    def apply(self, entry: Entry) -> "Timeline":
        """The timeline after that entry, or raise `Refused`."""
        match entry:
            case Rewrite():
                return self._rewrite(entry)
            case Input(Control.UNDO):
                return self._undo()
            case Input(Control.REDO):
                return self._redo()
            case _:
                line = self.line.then(entry)
                return self._go_on(line, line.match.happened)

    def last_input(self) -> Mentionable:
        """What an undo would take back, or raise `Refused`. It is never a secret."""
        if not self.undos:
            raise Refused(NothingToUndo())
        steps = self.line.steps
        if steps and steps.earlier is self.undos.last.steps:
            return steps.last.mentioned()
        return WholeRepair()

    def chapters(self) -> Iterator[Match]:
        """The game at its start, and after each trick, turn or round."""
        yield self.line.start
        for step in self.line.public().steps:
            if _place(step.match) != _place(step.before):
                yield step.match

    def _go_on(self, line: Line, events: Events) -> "Timeline":
        return Timeline(line, self.undos.plus(self.line), Chain(), events)

    def _rewrite(self, rewrite: Rewrite) -> "Timeline":
        line = self.line.cut_to(rewrite.keep)
        for move in rewrite.moves:
            line = line.then(move)
        return self._go_on(line, (Repaired(),))

    def _undo(self) -> "Timeline":
        if not self.undos:
            raise Refused(NothingToUndo())
        redos = self.redos.plus(self.line)
        return Timeline(self.undos.last, self.undos.earlier, redos, (Undone(),))

    def _redo(self) -> "Timeline":
        if not self.redos:
            raise Refused(NothingToRedo())
        undos = self.undos.plus(self.line)
        return Timeline(self.redos.last, undos, self.redos.earlier, (Redone(),))


def _place(match: Match) -> tuple[int, int]:
    return len(match.closed), match.round.turns_done
