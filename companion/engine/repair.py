"""Repairing any earlier tap: edit the taps, replay them, ask what no longer fits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from companion.engine import refusals
from companion.engine.computer_facts import DecidesForItself
from companion.engine.computer_hands import turning_up
from companion.engine.entries import Rewrite
from companion.engine.errors import Refused
from companion.engine.game import Game, Ownership
from companion.engine.inputs import (
    TOTALS,
    Action,
    Control,
    Counts,
    Input,
    Player,
)
from companion.engine.labels import FaceDownCard
from companion.engine.match import Match
from companion.engine.move_history import MoveHistory, Waiting
from companion.engine.taps import Asking, Tap, asking, taps_of
from companion.engine.view import View
from companion.language.text import Words


@dataclass(frozen=True)
class Snag:
    """The tap at `index` no longer fits."""

    index: int
    reason: Words


@dataclass(frozen=True)
class Asked:
    """The draft raises a question that the table never answered."""

    asking: Asking
    view: View


@dataclass(frozen=True)
class Ready:
    """The draft replays whole."""

    rewrite: Rewrite
    history: MoveHistory

    @property
    def match(self) -> Match:
        return self.history.match


@dataclass(frozen=True)
class Repair:
    """A draft. Nothing changes at the table until its `Rewrite` is applied."""

    original: MoveHistory
    taps: tuple[Tap, ...]
    #: The taps as they were before any edit.
    unedited: tuple[Tap, ...]
    #: What waits after the taps. A preview could give secret ones away.
    waiting: tuple[Waiting, ...] = ()
    answers: Mapping[Asking, Input] = field(default_factory=dict)

    @classmethod
    def of(cls, history: MoveHistory) -> Self:
        history = history.unasked()
        taps = taps_of(history)
        has_secrets = any(each.is_secret for each in history.waiting)
        return cls(history, taps, taps, () if has_secrets else history.waiting)

    @property
    def game(self) -> Game:
        return self.original.start.setup.game

    def change(self, index: int, action: Action) -> Self:
        old = self.taps[index]
        changed = self._new_tap(index, action, old.answers)
        if old.is_turned_up:
            changed = replace(changed, is_turned_up=True, player=old.player)
        return self._splice(index, 1, changed)

    def remove(self, index: int) -> Self:
        return self._splice(index, 1)

    def insert(self, index: int, action: Action) -> Self:
        return self._splice(index, 0, self._new_tap(index, action))

    def append(self, action: Action) -> Self:
        return self.insert(len(self.taps), action)

    def cut(self, index: int) -> Self:
        return self._splice(index, len(self.taps))

    def answer(self, asked: Asking, action: Action) -> Self:
        return replace(self, answers={**self.answers, asked: Input(action)})

    def give(self, index: int, player: str) -> Self:
        """Make a card another player's. If they have one in the trick, swap them."""
        tap = self.taps[index]
        if tap.answers and isinstance(tap.move.action, Player):
            return self.change(index, Player(player))
        if tap.answers or not tap.turn or not self.game.has_card(tap.move.action):
            raise Refused(refusals.OnlyCardsCanBeGiven())
        for owner in (tap.player, player):
            if owner and owner in self.original.match.computers:
                raise Refused(DecidesForItself(owner))
        ownership = self.original.start.setup.ownership
        if ownership is Ownership.WHOLE_TURN:
            raise Refused(refusals.TurnsCannotBeGiven())
        trick = self._trick_of(tap)
        cards = [at for at in trick if self.game.has_card(self.taps[at].move.action)]
        theirs = next((at for at in cards if self.taps[at].player == player), None)
        # With no name in the trick, the order of the taps is what says whose they are.
        is_by_order = tap.player and theirs is not None and cards == trick
        if ownership is Ownership.ORDER or is_by_order:
            return self._swap_turns(index, theirs, player)
        owners = {at: self.taps[at].player for at in cards} | {index: player}
        if theirs is not None:
            owners[theirs] = tap.player
        return self._name_owners(trick, owners)

    def replay(self) -> Ready | Snag | Asked:
        """Play the draft as far as it goes. The game will ask a question at its end."""
        known = {tap.answers: tap.move for tap in self.taps if tap.answers}
        known |= self.answers
        turned_up = {
            (*_turn_of(tap), tap.player): tap.move
            for tap in self.taps
            if tap.is_turned_up
        }
        first = self._first_to_replay()
        history = self.original.cut_to(self.unedited[first].step or 0)
        history = _answer_all(history, known, turned_up)
        secrets_down = False
        for index, tap in enumerate(self.taps[first:], start=first):
            if tap.answers or tap.is_turned_up:
                continue
            if (asked := asking(history.match)) and not self._ends_the_round(tap):
                return Asked(asked, history.match.view())
            if (computer := turning_up(history.match)) and tap.is_a_card:
                return self._before_a_computers_card(history, index, computer)
            if spilt := self._spilling_over(history, index):
                return self._ready(history, (*spilt, *self.waiting))
            if (
                _is_totals(tap)
                and tap.in_mid_round
                and history.match.showing_finished_round
            ):
                return Snag(index, refusals.TotalsWouldMove(len(history.match.closed)))
            try:
                history = history.then(tap.move)
            except Refused as refusal:
                return Snag(index, refusal.words)
            if tap.move.action is Control.FINISH:
                history = history.then(Input(Control.CONFIRM))
            secrets_down = secrets_down or tap.secret
            if secrets_down and not history.match.round.face_down:
                return Snag(index, refusals.WouldReveal())
            history = _answer_all(history, known, turned_up)
        return self._ready(history, self.waiting)

    def _ends_the_round(self, tap: Tap) -> bool:
        action = tap.move.action
        return _is_totals(tap) or action in (*self.game.recounts, Control.FINISH)

    def _before_a_computers_card(
        self, history: MoveHistory, index: int, computer: str
    ) -> Ready | Snag:
        """It has played no card in this trick, so the last few taps wait for one."""
        rest = self.taps[index:]
        if not all(tap.is_a_card and not tap.is_turned_up for tap in rest):
            return Snag(index, DecidesForItself(computer))
        return self._ready(
            history, (*(Waiting(tap.move) for tap in rest), *self.waiting)
        )

    def _spilling_over(self, history: MoveHistory, index: int) -> list[Waiting]:
        """The cards from there on, if the round now ends before them."""
        if not history.match.showing_finished_round:
            return []
        rest = [tap for tap in self.taps[index:] if not tap.answers]
        if all(history.must_wait(tap.move) and not tap.secret for tap in rest):
            return [Waiting(tap.move) for tap in rest]
        return []

    def _ready(self, history: MoveHistory, waiting: tuple[Waiting, ...]) -> Ready:
        history, _ = replace(history, waiting=waiting).caught_up()
        return Ready(self._rewrite_to(history), history)

    def cards_in(self, number: int) -> list[int]:
        """The taps of that round's cards, the latest first."""
        taps = reversed(list(enumerate(self.taps)))
        return [at for at, tap in taps if tap.round == number and tap.is_a_card]

    def tap_of(self, number: int, card: Action) -> int | None:
        """The last tap of that card in that round."""
        taps = self.cards_in(number)
        return next((at for at in taps if self.taps[at].move.action == card), None)

    @property
    def last_round(self) -> int:
        """The last in which a card was tapped."""
        return next((tap.round for tap in reversed(self.taps) if tap.is_a_card), 1)

    def _first_to_replay(self) -> int:
        """The start of the trick or turn before the first edit."""
        untouched = 0
        for tap, old in zip(self.taps, self.unedited, strict=False):
            if tap is not old:
                break
            untouched += 1
        if not untouched:
            return 0
        first = untouched - 1
        while first and _turn_of(self.taps[first - 1]) == _turn_of(self.taps[first]):
            first -= 1
        return first

    def _rewrite_to(self, history: MoveHistory) -> Rewrite:
        keep = 0
        # Whether two face-down cards are alike must decide nothing, so only the
        # public moves are compared.
        pairs = zip(history.public().steps, self.original.public().steps, strict=False)
        for new, old in pairs:
            if new.move.action != old.move.action:
                break
            keep += 1
        moves = tuple(step.move for step in history.steps[keep:])
        return Rewrite(keep, moves, history.waiting)

    def _trick_of(self, tap: Tap) -> list[int]:
        return [
            at
            for at, other in enumerate(self.taps)
            if _turn_of(other) == _turn_of(tap)
            and not (other.answers or other.is_turned_up)
        ]

    def _swap_turns(self, index: int, theirs: int | None, player: str) -> Self:
        if theirs is None:
            raise Refused(refusals.HasNotPlayedYet(player))
        taps = list(self.taps)
        owner = self.taps[index].player
        taps[index] = replace(self.taps[theirs], player=owner, awaited=owner)
        taps[theirs] = replace(self.taps[index], player=player, awaited=player)
        return replace(self, taps=tuple(taps))

    def _name_owners(
        self, trick: Sequence[int], owners: Mapping[int, str | None]
    ) -> Self:
        """Put a name before each card of the trick, in place of those it had."""
        taps: list[Tap] = []
        for at, tap in enumerate(self.taps):
            if owner := owners.get(at):
                name = Player(owner)
                taps.append(Tap(Input(name), name, tap.round, tap.turn))
            is_old_name = at in trick and isinstance(tap.move.action, Player)
            if at in owners:
                taps.append(replace(tap, player=owner))
            elif not is_old_name:
                taps.append(tap)
        return replace(self, taps=tuple(taps))

    def _new_tap(
        self, index: int, action: Action, answers: Asking | None = None
    ) -> Tap:
        near = self.taps[min(index, len(self.taps) - 1)]
        return Tap(
            move=Input(action),
            shown=FaceDownCard() if action in self.game.secret_cards else action,
            round=near.round,
            turn=near.turn,
            # A card put into a face-down play is as secret as its neighbours.
            secret=near.secret and self.game.has_card(action),
            answers=answers,
        )

    def _splice(self, index: int, removed: int, *added: Tap) -> Self:
        taps = (*self.taps[:index], *added, *self.taps[index + removed :])
        return replace(self, taps=taps)


def _turn_of(tap: Tap) -> tuple[int, int]:
    return tap.round, tap.turn


def _is_totals(tap: Tap) -> bool:
    return isinstance(tap.move.action, Counts) and tap.move.action.of == TOTALS


def _answer_all(
    history: MoveHistory,
    known: Mapping[Asking, Input],
    turned_up: Mapping[tuple[int, int, str | None], Input],
) -> MoveHistory:
    """With every answer and every computer's card that is known and awaited."""
    while True:
        history = _answered(history, known)
        match = history.match
        awaited = (match.round_number, match.round.turns_done + 1, turning_up(match))
        if awaited not in turned_up:
            return history
        try:
            history = history.then(turned_up[awaited])
        except Refused:
            return history


def _answered(history: MoveHistory, known: Mapping[Asking, Input]) -> MoveHistory:
    while (asked := asking(history.match)) and asked in known:
        try:
            history = history.then(known[asked])
        except Refused:
            break
        if asking(history.match) == asked:
            break
    return history
