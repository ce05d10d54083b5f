"""The inputs that still stand, with undo and redo.

Folding a journal through `Timeline.apply` rebuilds a game.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from companion.engine.chain import Chain
from companion.engine.errors import Refused
from companion.engine.events import (
    Event,
    Events,
    Redealt,
    Redone,
    Repaired,
    TakenBack,
    Undone,
)
from companion.engine.inputs import Card, Control, Input
from companion.engine.labels import FaceDownCard, Mentionable, TakingBack, WholeRepair
from companion.engine.mat_facts import CardLifted, CardsReturned, NotAllHaveLaid
from companion.engine.match import Match
from companion.engine.mats import (
    Lay,
    Lift,
    MatEntry,
    Mats,
    TurnUp,
    as_moves,
)
from companion.engine.move_history import MoveHistory, Step
from companion.engine.refusals import (
    HeldBack,
    NothingToRedo,
    NothingToTakeBack,
    NothingToUndo,
)
from companion.engine.setup import Setup
from companion.engine.view import View


@dataclass(frozen=True)
class Rewrite:
    """A repair: keep the first `keep` standing moves, then play `moves`."""

    keep: int
    moves: tuple[Input, ...]


#: A row of the journal.
Entry = Input | Rewrite | MatEntry


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Timeline:
    """A game's history, and the histories that undo and redo lead to."""

    history: MoveHistory
    undos: Chain[MoveHistory]
    redos: Chain[MoveHistory]
    #: What the last entry caused.
    events: Events = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(MoveHistory(Match.start(setup), Chain()), Chain(), Chain())

    @property
    def match(self) -> Match:
        return self.history.match

    def view(self, has_pads: bool = False, without_pad: Collection[str] = ()) -> View:
        """The match's view, with who has laid a card on their mat."""
        return self.history.mats.view(self.match, has_pads, without_pad)

    def apply(self, entry: Entry) -> "Timeline":
        """The timeline after that entry, or raise `Refused`."""
        match entry:
            case Input(Control.UNDO):
                return self._undo()
            case Input(Control.REDO):
                return self._redo()
            case _ if self.match.redealing:
                return self._answer_redeal(entry)
            case Rewrite():
                return self._rewrite(entry)
            case Lay():
                return self._lay(entry)
            case Lift(player):
                return self._lift(player)
            case TurnUp():
                return self._turn_up()
            case Input(Control.AGAIN):
                return self._again()
            case _:
                history = self.history.then(entry)
                return self._go_on(history, history.match.happened)

    def last_input(self) -> Mentionable:
        """What an undo would take back, or raise `Refused`. It is never a secret."""
        if not self.undos:
            raise Refused(NothingToUndo())
        if _has_laid(self.undos.last, self.history):
            return FaceDownCard()
        steps = self.history.steps
        if steps and steps.earlier is self.undos.last.steps:
            return steps.last.mentioned()
        earlier = self.undos.last
        if (
            len(steps) < len(earlier.steps)
            and earlier.cut_to(len(steps)).steps is steps
        ):
            return TakingBack()
        return WholeRepair()

    def chapters(self) -> Iterator[Match]:
        """The game at its start, and after each trick, turn or round."""
        yield self.history.start
        for step in self.history.public().steps:
            if _place(step.match) != _place(step.before):
                yield step.match

    def _go_on(self, history: MoveHistory, events: Events) -> "Timeline":
        if self.history.mats.laid and _is_same_trick(self.match, history.match):
            history = replace(history, mats=Mats(self.history.mats.laid))
        return Timeline(history, self.undos.plus(self.history), Chain(), events)

    def _lay(self, lay: Lay) -> "Timeline":
        mats, steps = self.history.mats.plus(self.match, lay), self.history.steps
        is_named = self.match.prompt().player == lay.player
        while is_named and steps and steps.last.names_the_next:
            steps = steps.earlier  # the name has done its work
        history = MoveHistory(self.history.start, steps, mats)
        laid = Timeline(history, self.undos.plus(self.history), Chain(), mats.happened)
        return laid._turn_up() if lay.at_once and mats.are_full(history.match) else laid

    def _lift(self, player: str) -> "Timeline":
        """The card is in a hand again, so no undo may bring it back to be turned up."""
        undos, histories = self.undos, [self.history]
        while undos and histories[-1].mats.card_of(player):
            histories.append(undos.last)
            undos = undos.earlier
        for history in reversed(histories):
            cleared = replace(history, mats=history.mats.without(player))
            if not undos or not _is_same(undos.last, cleared):
                undos = undos.plus(cleared)
        mats = Mats(undos.last.mats.laid, (CardLifted(player),))
        history = replace(self.history, mats=mats)
        return Timeline(history, undos.earlier, Chain(), mats.happened)

    def _turn_up(self) -> "Timeline":
        """One undo takes this back together with the last card."""
        history, mats = self.history, self.history.mats
        if not mats.are_full(self.match):
            raise Refused(NotAllHaveLaid())
        events: Events = ()
        try:
            for lay in mats.in_seat_order(self.match):
                for move in as_moves(history.match, lay):
                    history = history.then(move)
                events += history.match.happened
        except Refused:
            misfits = mats.misfits(self.match)
            mats = Mats(mats.without(*misfits).laid, (CardsReturned(misfits),))
            history = replace(self.history, mats=mats)
            return Timeline(history, self.undos, Chain(), mats.happened)
        return Timeline(history, self.undos, Chain(), events)

    def _rewrite(self, rewrite: Rewrite) -> "Timeline":
        history = self.history.cut_to(rewrite.keep)
        for move in rewrite.moves:
            history = history.then(move)
        return self._go_on(history, (Repaired(),))

    def _again(self) -> "Timeline":
        first = self.history.last_turn()
        if self.history.mats.laid and not (first and _is_under_way(first, self.match)):
            turn = TakenBack(self.match.round_number, self.match.round.turns_done + 1)
            return self._go_back(
                MoveHistory(self.history.start, self.history.steps), turn
            )
        if first is None:
            raise Refused(NothingToTakeBack())
        turn = TakenBack(first.round, first.turn)
        return self._go_back(self.history.before(first), turn)

    def _answer_redeal(self, entry: Entry) -> "Timeline":
        """The question leaves no step behind, so one undo takes a redeal back."""
        unasked = Timeline(self.undos.last, self.undos.earlier, Chain())
        match entry:
            case Input(Control.CONFIRM):
                redealt = Redealt(self.match.round_number)
                return unasked._go_back(unasked.history.before_round(), redealt)
            case Input(Card()) if self.match.setup.careful:
                raise Refused(HeldBack(), awaited=self.match.prompt().ask, gently=True)
            case _:
                return unasked.apply(entry)

    def _go_back(self, history: MoveHistory, event: Event) -> "Timeline":
        """Unlike `_go_on`, this clears the mats."""
        return Timeline(history, self.undos.plus(self.history), Chain(), (event,))

    def _undo(self) -> "Timeline":
        if not self.undos:
            raise Refused(NothingToUndo())
        redos = self.redos.plus(self.history)
        return Timeline(self.undos.last, self.undos.earlier, redos, (Undone(),))

    def _redo(self) -> "Timeline":
        if not self.redos:
            raise Refused(NothingToRedo())
        undos = self.undos.plus(self.history)
        return Timeline(self.redos.last, undos, self.redos.earlier, (Redone(),))


def _is_under_way(first: Step, match: Match) -> bool:
    """Whether the trick or turn that began with that step is still open."""
    return bool(first.turn) and _place(first.before) == _place(match)


def _has_laid(before: MoveHistory, after: MoveHistory) -> bool:
    """Whether a card was laid on a mat between the two, and perhaps turned up."""
    if after.mats.laid:
        return after.steps is before.steps or bool(after.mats.happened)
    return bool(before.mats.laid) and len(after.steps) > len(before.steps) + 1


def _is_same(one: MoveHistory, other: MoveHistory) -> bool:
    """Judged by identity, since whether two cards are alike is a secret."""
    return one.steps is other.steps and all(
        ours is theirs for ours, theirs in zip_longest(one.mats.laid, other.mats.laid)
    )


def _is_same_trick(before: Match, after: Match) -> bool:
    return after.round.begun and _place(before) == _place(after)


def _place(match: Match) -> tuple[int, int]:
    return len(match.closed), match.round.turns_done
