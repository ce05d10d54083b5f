"""The inputs still standing, with undo and redo. Folding a journal through `apply` rebuilds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from companion.engine.contract import Move, Refused
from companion.engine.match import Match
from companion.engine.setup import Setup


@dataclass(frozen=True)
class Rewrite:
    """A repair: keep the first `keep` standing moves, then play `moves`."""

    keep: int
    moves: tuple[Move, ...]


Input = Move | Rewrite


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Step:
    """A match, and the move that led to it."""

    match: Match
    move: Move = Move("")  # noqa: RUF009 (frozen)
    before: "Step | None" = None

    def then(self, move: Move) -> "Step":
        return Step(self.match.play(move), move, self)

    def path(self) -> list["Step"]:
        """From the start of the game, which has no move, to this step."""
        steps = [self]
        while before := steps[-1].before:
            steps.append(before)
        return steps[::-1]

    def last_public(self) -> "Step":
        """This step, or the one before its face-down play began."""
        step = self
        while step.match.round.face_down and step.before:
            step = step.before
        return step


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class _Stack:
    top: Step
    rest: "_Stack | None"


@dataclass(frozen=True, eq=False, slots=True)
class Timeline:
    step: Step
    undos: _Stack | None = None
    redos: _Stack | None = None

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(Step(Match.start(setup)))

    @property
    def match(self) -> Match:
        return self.step.match

    def apply(self, entry: Input) -> "Timeline":
        if isinstance(entry, Rewrite):
            step = self.step.path()[entry.keep]
            for move in entry.moves:
                step = step.then(move)
        elif entry.word == "undo":
            if not self.undos:
                raise Refused("There is nothing to undo. Play on.")
            return Timeline(
                self.undos.top, self.undos.rest, _Stack(self.step, self.redos)
            )
        elif entry.word == "redo":
            if not self.redos:
                raise Refused("There is nothing to redo. Play on.")
            return Timeline(
                self.redos.top, _Stack(self.step, self.undos), self.redos.rest
            )
        else:
            step = self.step.then(entry)
        return Timeline(step, _Stack(self.step, self.undos))

    def last_input(self) -> str:
        """What an undo would take back, in words that name no secret card."""
        if self.undos and self.undos.top is not self.step.before:
            return "the repair"
        return describe(self.step)

    def chapters(self) -> Iterator[Match]:
        """The game at its start, and after each trick, turn or round."""
        seen = None
        for step in self.step.last_public().path():
            place = (len(step.match.closed), step.match.round.turns_done)
            if place != seen:
                seen = place
                yield step.match


def describe(step: Step) -> str:
    """A step's move as people would say it. A card that was ever laid face down is not named."""
    word, game = step.move.word, step.match.setup.game
    if word not in game.cards:
        return word.replace("row", "row ") if word in game.calls else word
    laid_before = step.before.match.round.face_down if step.before else 0
    turned_up = any(happening.kind == "verdict" for happening in step.match.happened)
    if step.match.round.face_down > laid_before or turned_up:
        return "a face-down card"
    return game.cards[word]
