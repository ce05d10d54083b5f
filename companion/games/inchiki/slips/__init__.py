"""The slips of Inchiki ha Nashi. None of this depends on a face-down card's face."""

from functools import partial

from typing_extensions import override

from companion.engine.entries import Batch
from companion.engine.errors import Refused as Refused
from companion.engine.inputs import Call as Call
from companion.engine.inputs import Card, Control, Input, Player
from companion.engine.move_history import MoveHistory, Waiting
from companion.engine.repair import Repair as Repair
from companion.engine.seats import known_name as known_name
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
        if played.makes_wait(move.action):
            return _after_a_win(history, move)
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
    is_an_instruction = (
        isinstance(move.action, Card) and move.action.face in INSTRUCTIONS
    )
    if not is_an_instruction or round_of(before).instruction is None:
        return False
    first = before.steps.last.move
    return (first.action, first.origin.uid) != (move.action, move.origin.uid)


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
        waits = Waiting(move, is_secret=face in NUMBER_CARDS)
        return Batch(waiting=(*history.waiting, waits))
    if isinstance(action, Player):
        return count_hand(history, action.name)
    if action is Control.PASS:
        return enter_hands(round_of(history).board().hands)
    return None


SLIPS = InchikiSlips()
