"""The slips of Inchiki ha Nashi. None of this depends on a face-down card's face."""

from functools import partial

from typing_extensions import override

from companion.engine.entries import Batch
from companion.engine.inputs import Card, Control, Input, Player
from companion.engine.move_history import MoveHistory, Waiting
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.rules import INSTRUCTIONS, NUMBER_CARDS
from companion.games.inchiki.slips.doubts import HoldsMore, PassWasMissed, WasDiscarded
from companion.games.inchiki.slips.hands import count_hand, enter_hands, round_of
from companion.games.inchiki.slips.last_play import point_at_number_card
from companion.language.text import Text
from companion.mending.inquiry import Inquiry, Reply, Sequel
from companion.mending.slips import Doubt, Slips, Tapping


class InchikiSlips(Slips):
    """The count of a hand may be wrong, so it only ever leads to a question."""

    @override
    def instead_of(
        self, history: MoveHistory, tapping: Tapping
    ) -> Sequel | Doubt | None:
        played, move = round_of(history), tapping.move
        if not played.careful or history.match.finished:
            return None
        if played.winner is not None:
            return _after_a_win(history, move)
        if played.laid and _is_of_a_later_turn(history, move):
            return _waiting(history, move)
        if move.action is Control.PASS and isinstance(tapping.doubt, WasDiscarded):
            return tapping.doubt.answered_by_a_pass(history) if played.laid else None
        turn = played.going_out
        is_doubtful = (
            move.action is InchikiCall.WIN and turn.laid and turn.left_in_hand > 0
        )
        if is_doubtful and not isinstance(tapping.doubt, HoldsMore):
            return HoldsMore(history.steps.last)
        return None

    @override
    def doubt_after(
        self, before: MoveHistory, after: MoveHistory, tapping: Tapping
    ) -> Doubt | None:
        is_laid = round_of(after).face_down > round_of(before).face_down
        if is_laid and round_of(before).hands.has_discarded(tapping.move.origin.uid):
            return WasDiscarded(after.steps.last)
        if _replaces_the_instruction(before, tapping.move):
            return PassWasMissed(after.steps.last)
        return None

    @override
    def rescues(self, history: MoveHistory) -> list[Reply]:
        label = Text("Correct how many cards each player holds")
        return [Reply(label, partial(enter_hands, round_of(history).board().hands))]

    @override
    def point_at_card(self, history: MoveHistory, card: Input) -> Sequel:
        if card.action in history.start.setup.game.secret_cards:
            return point_at_number_card(history, card)
        return super().point_at_card(history, card)

    @override
    def point_at_player(self, history: MoveHistory, player: str) -> Inquiry:
        return count_hand(history, player)


def _replaces_the_instruction(before: MoveHistory, move: Input) -> bool:
    """With another card. The same one may simply be read twice."""
    played = round_of(before)
    if not _is_an_instruction(move) or played.instruction is None or played.laid:
        return False
    first = before.steps.last.move
    return (first.action, first.origin.uid) != (move.action, move.origin.uid)


def _is_of_a_later_turn(history: MoveHistory, move: Input) -> bool:
    """A call was forgotten, and the table has played on."""
    if history.match.computers:
        return False  # its draws are tapped too, and could not be told from a play
    action, waiting = move.action, history.waiting
    if round_of(history).makes_wait(action):
        steps = reversed(history.steps)
        own = next(step.move for step in steps if _is_an_instruction(step.move))
        return (own.action, own.origin.uid) != (action, move.origin.uid)
    if not waiting:
        return False
    if isinstance(action, InchikiCall):
        return waiting[-1].is_secret  # otherwise it is the call that is owed
    is_a_number = isinstance(action, Card) and action.face in NUMBER_CARDS
    return is_a_number or action is Control.PASS


def _is_an_instruction(move: Input) -> bool:
    return isinstance(move.action, Card) and move.action.face in INSTRUCTIONS


def _waiting(history: MoveHistory, move: Input) -> Batch:
    is_secret = move.action in history.start.setup.game.secret_cards
    return Batch(waiting=(*history.waiting, Waiting(move, is_secret)))


def _after_a_win(history: MoveHistory, move: Input) -> Sequel | None:
    """The hands are checked now. If the table plays on, its next round waits."""
    action = move.action
    face = action.face if isinstance(action, Card) else None
    is_a_move = (
        face in NUMBER_CARDS
        or isinstance(action, InchikiCall)
        or action is Control.PASS
    )
    if face in INSTRUCTIONS or (is_a_move and history.waiting):
        return _waiting(history, move)
    if isinstance(action, Player):
        return count_hand(history, action.name)
    if action is Control.PASS:
        return enter_hands(round_of(history).board().hands)
    return None


SLIPS = InchikiSlips()
