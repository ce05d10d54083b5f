"""The inputs that still stand, with undo and redo.

Folding a journal through `Timeline.apply` rebuilds a game.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Self

from companion.engine import events, refusals
from companion.engine.chain import Chain
from companion.engine.computer_hands import (
    ComputerHands,
    ComputerMove,
    Deal,
    TapHandAgain,
    rules_of,
)
from companion.engine.computer_view import with_computers
from companion.engine.entries import Batch, Entry, Rewrite
from companion.engine.errors import Refused
from companion.engine.events import Event, Events
from companion.engine.inputs import TOTALS, Card, Control, Counts, Input, Player
from companion.engine.labels import (
    FaceDownCard,
    Mentionable,
    TakingBack,
    WholeRepair,
    mention,
)
from companion.engine.mat_facts import CardLifted, CardsReturned, NotAllHaveLaid
from companion.engine.match import Match
from companion.engine.mats import Lay, Lift, Mats, TurnUp, as_moves
from companion.engine.move_history import MoveHistory, Step, Waiting
from companion.engine.setup import Setup
from companion.engine.view import View
from companion.language.text import Words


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
        """The match's view, with what lies on the mats and what waits."""
        match, hands = self.match, self.history.hands
        if hands.being_dealt(match):
            match = replace(match, showing_finished_round=False)
        view = self.history.mats.view(match, has_pads, without_pad)
        view = with_computers(view, match, hands)
        if not self.history.waiting:
            return view
        cards = (each for each in self.history.waiting if not _is_a_name(each))
        return replace(view, waiting=tuple(map(self._shown, cards)))

    @property
    def all_have_laid(self) -> bool:
        """On their mats, with no computer still to choose."""
        history = self.history
        return history.mats.are_full(self.match) and not history.hands.due(self.match)

    def apply(self, entry: Entry) -> "Timeline":
        """The timeline after that entry, or raise `Refused`."""
        match entry:
            case Input(Control.UNDO):
                return self._undo()
            case Input(Control.REDO):
                return self._redo()
            case _ if self.match.to_confirm:
                return self._answer(entry)
            case Input(Control.AGAIN):
                return self._again()
            case Input():
                return self._play(entry)
            case Batch():
                return self._play_batch(entry)
            case Rewrite():
                return self._rewrite(entry)
            case Lay():
                return self._lay(entry)
            case Lift(player):
                return self._lift(player)
            case TurnUp():
                return self._turn_up()
            case Deal(card):
                dealt = self._quiet_hands.dealt(self.match, card)
                return self._with_hands(dealt, FaceDownCard())
            case TapHandAgain(player):
                return self._tap_again(player)
            case ComputerMove():
                return self._computer_moves(entry)

    def last_input(self) -> Mentionable:
        """What an undo would take back, or raise `Refused`. It is never a secret."""
        if self.history.cause is None:
            raise Refused(refusals.NothingToUndo())
        return self.history.cause

    def chapters(self) -> Iterator[Match]:
        """The game at its start, and after each trick, turn or round."""
        yield self.history.start
        for step in self.history.public().steps:
            if _place(step.match) != _place(step.before):
                yield step.match

    def _shown(self, waiting: Waiting) -> Words | None:
        action = waiting.move.action
        if waiting.is_secret:
            return None
        if isinstance(action, Card) and action.face.isdecimal():
            return action.face
        return mention(self.match.setup.game, action)

    # Going on

    def _play(self, move: Input) -> "Timeline":
        history = self.history.then(move)
        waiting = () if _settles_its_round(history.steps.last) else self.history.waiting
        history = replace(
            history, waiting=waiting, cause=history.steps.last.mentioned()
        )
        return self._go_on(history, history.match.happened)

    def _play_batch(self, batch: Batch) -> "Timeline":
        history, happened = _after(self.history, batch.moves)
        cause: Mentionable
        if batch.moves and batch.waiting in ((), self.history.waiting):
            cause = batch.moves[0].action
        else:
            cause = batch.waiting[-1].mentioned()
        history = replace(history, waiting=batch.waiting, cause=cause)
        return self._go_on(history, happened)

    def _rewrite(self, rewrite: Rewrite) -> "Timeline":
        history, _ = _after(self.history.cut_to(rewrite.keep), rewrite.moves)
        history = replace(history, waiting=rewrite.waiting, cause=WholeRepair())
        return self._go_on(history, (events.Repaired(),))

    def _go_on(self, history: MoveHistory, happened: Events) -> "Timeline":
        return self._leading_to(*self._caught_up(history, happened, self._quiet_hands))

    def _caught_up(
        self, history: MoveHistory, happened: Events, hands: ComputerHands
    ) -> tuple[MoveHistory, Events]:
        """With the cards that wait, those on the mats, and the computers' hands."""
        history, happened = _settled(history, happened, hands)
        if self.history.mats.laid and _is_same_trick(self.match, history.match):
            history = replace(history, mats=Mats(self.history.mats.laid))
        return history, happened

    def _leading_to(self, history: MoveHistory, happened: Events) -> "Timeline":
        return Timeline(history, self.undos.plus(self.history), Chain(), happened)

    def _answer(self, entry: Entry) -> "Timeline":
        """The question leaves no undo behind, so one takes a redeal or an end back."""
        unasked = Timeline(self.undos.last, self.undos.earlier, Chain())
        match self.match.to_confirm, entry:
            case Control.FINISH, Input(Control.CONFIRM) as confirm:
                # What is still face down is taken back, so that it is never shown.
                asked = self.history.steps.last.move
                history, _ = _after(unasked.history.public(), (asked, confirm))
                ended = replace(history, cause=Control.FINISH)
                return unasked._leading_to(ended, ended.match.happened)
            case Control.REDEAL, Input(Control.CONFIRM):
                redealt = events.Redealt(self.match.round_number)
                history = unasked.history.before_round()
                hands = unasked.history.hands.redealt(history.match)
                return unasked._go_back(history, redealt, hands)
            case Control.REDEAL, Input(Card()) | Deal() if self.match.setup.careful:
                awaited = self.match.prompt().ask
                raise Refused(refusals.HeldBack(), awaited, gently=True)
            case _:
                return unasked.apply(entry)

    # Cards on mats

    def _lay(self, lay: Lay) -> "Timeline":
        mats, steps = self.history.mats.plus(self.match, lay), self.history.steps
        is_named = self.match.prompt().player == lay.player
        while is_named and steps and steps.last.names_the_next:
            steps = steps.earlier  # the name has done its work
        history = MoveHistory(self.history.start, steps, mats, cause=FaceDownCard())
        history = replace(history, hands=self._quiet_hands)
        return self._leading_to(history, mats.happened)._turned_up_if_at_once()

    def _turned_up_if_at_once(self) -> "Timeline":
        laid = self.history.mats.laid
        return (
            self._turn_up()
            if laid and laid[-1].at_once and self.all_have_laid
            else self
        )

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
        history = replace(undos.last, mats=mats, hands=self._quiet_hands)
        return Timeline(history, undos.earlier, Chain(), mats.happened)

    def _turn_up(self) -> "Timeline":
        """One undo takes this back together with the last card."""
        history, mats = self.history, self.history.mats
        if not self.all_have_laid:
            raise Refused(NotAllHaveLaid())
        happened: Events = ()
        try:
            for lay in mats.in_seat_order(self.match):
                history, _ = _after(history, as_moves(history.match, lay))
                happened += history.match.happened
        except Refused:
            misfits = mats.misfits(self.match)
            happened = (CardsReturned(misfits),)
            history = replace(
                self.history, mats=Mats(mats.without(*misfits).laid, happened)
            )
        history = replace(history, cause=self.history.cause)
        history, happened = _settled(history, happened, self._quiet_hands)
        return Timeline(history, self.undos, Chain(), happened)

    # The computers

    @property
    def _quiet_hands(self) -> ComputerHands:
        """As they are when a person does something: what was said before is done."""
        hands = self.history.hands
        return replace(hands, news=()) if hands.news else hands

    def _with_hands(self, hands: ComputerHands, cause: Mentionable) -> "Timeline":
        history = replace(self.history, cause=cause)
        history, later = self._caught_up(history, (), hands)
        return self._leading_to(history, (*hands.news, *later))

    def _tap_again(self, player: str) -> "Timeline":
        forgotten = self._quiet_hands.forgetting(self.match, player)
        return self._with_hands(forgotten, TakingBack())

    def _computer_moves(self, move: ComputerMove) -> "Timeline":
        """It adds no undo: that takes it back with the person's input before it."""
        history, match = self.history, self.match
        if history.hands.due(match) != move.player:
            raise Refused(match.prompt().ask)
        moves, hands = history.hands.to_play(match, move)
        happened = hands.news[len(history.hands.news) :]
        if rules_of(match).lays_face_down(match.round):
            hands = hands.choosing(match, move.player, moves[0].action)
        else:
            played, events = _after(history, moves)
            history = replace(played, waiting=history.waiting, cause=history.cause)
            happened += events
        history, happened = self._caught_up(history, happened, hands)
        moved = Timeline(history, self.undos, self.redos, happened)
        return moved._turned_up_if_at_once()

    # Going back

    def _again(self) -> "Timeline":
        history, first = self.history, self.history.last_turn()
        is_under_way = first is not None and _is_under_way(first, self.match)
        if computer := history.hands.being_dealt(self.match):
            return self._tap_again(computer)
        if history.waiting:
            dropped = events.TakenBack(self.match.round_number, turn=0)
            return self._go_back(history.cut_to(len(history.steps)), dropped)
        if history.mats.laid and not is_under_way:
            turn = events.TakenBack(
                self.match.round_number, self.match.round.turns_done + 1
            )
            return self._go_back(history.cut_to(len(history.steps)), turn)
        if first is None:
            raise Refused(refusals.NothingToTakeBack())
        return self._go_back(
            history.before(first), events.TakenBack(first.round, first.turn)
        )

    def _go_back(
        self, history: MoveHistory, event: Event, hands: ComputerHands | None = None
    ) -> "Timeline":
        history = history.with_hands(hands or self._quiet_hands)
        return self._leading_to(replace(history, cause=TakingBack()), (event,))

    def _undo(self) -> "Timeline":
        if not self.undos:
            raise Refused(refusals.NothingToUndo())
        redos = self.redos.plus(self.history)
        return Timeline(self.undos.last, self.undos.earlier, redos, (events.Undone(),))

    def _redo(self) -> "Timeline":
        if not self.redos:
            raise Refused(refusals.NothingToRedo())
        undos = self.undos.plus(self.history)
        return Timeline(self.redos.last, undos, self.redos.earlier, (events.Redone(),))


def _after(history: MoveHistory, moves: Iterable[Input]) -> tuple[MoveHistory, Events]:
    happened: Events = ()
    for move in moves:
        history = history.then(move)
        happened += history.match.happened
    return history, happened


def _settled(
    history: MoveHistory, happened: Events, hands: ComputerHands
) -> tuple[MoveHistory, Events]:
    """With all played that need wait no longer, and what a computer says to it."""
    if not history.waiting and not history.match.computers:
        return history, happened
    history, later = replace(history, hands=hands).caught_up()
    remarking = history.hands.remarking(history.match, happened + later)
    remarks = remarking.news[len(history.hands.news) :]
    return replace(history, hands=remarking), happened + later + remarks


def _settles_its_round(step: Step) -> bool:
    """By totals or a count, so that the cards which wait in it will never be played."""
    if step.begins_a_recount:
        return not step.before.is_between_rounds
    return isinstance(step.move.action, Counts) and step.move.action.of == TOTALS


def _is_a_name(waiting: Waiting) -> bool:
    return isinstance(waiting.move.action, Player)


def _is_under_way(first: Step, match: Match) -> bool:
    """Whether the trick or turn that began with that step is still open."""
    return bool(first.turn) and _place(first.before) == _place(match)


def _is_same(one: MoveHistory, other: MoveHistory) -> bool:
    """Judged by identity, since whether two cards are alike is a secret."""
    return one.steps is other.steps and all(
        ours is theirs for ours, theirs in zip_longest(one.mats.laid, other.mats.laid)
    )


def _is_same_trick(before: Match, after: Match) -> bool:
    return after.round.begun and _place(before) == _place(after)


def _place(match: Match) -> tuple[int, int]:
    return len(match.closed), match.round.turns_done
