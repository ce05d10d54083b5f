"""Mending the play that was revealed last, by pointing at a number card."""

from companion.engine.errors import Refused
from companion.engine.inputs import Input
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Repair
from companion.engine.taps import Tap
from companion.language.text import Name, Text
from companion.mending.inquiry import Inquiry, Reply
from companion.mending.preview import Preview
from companion.mending.taps import one_tap


def point_at_number_card(history: MoveHistory, card: Input) -> Inquiry:
    """It is one of that play's cards, or else one that the reader missed."""
    if history.match.round.face_down:
        raise Refused(
            Text("Cards are face down. To add one, go back and tap it in the game.")
        )
    draft = Repair.of(history)
    play = _last_play(draft)
    if not play:
        raise Refused(Text("No play has been revealed in this round. Choose instead."))

    def joining() -> Inquiry:
        last = draft.taps[play[0]]
        proposal = Text(
            "{turn}: that card joins {player}'s play.",
            turn=draft.game.turn_label(last.turn),
            player=Name(last.player or ""),
        )
        return Preview(proposal).of(draft.insert(play[0] + 1, card.action))

    index = next((at for at in play if _may_be(draft.taps[at], card)), None)
    if index is None:
        return joining()
    one_more = Reply(Text("One more of these was played"), joining)
    return one_tap(draft, index, (one_more,))


def _last_play(draft: Repair) -> list[int]:
    """Its taps, the latest first."""
    taps = draft.taps
    cards = draft.cards_in(draft.last_round)
    played = [at for at in cards if taps[at].move.action in draft.game.secret_cards]
    return [at for at in played if taps[at].turn == taps[played[0]].turn]


def _may_be(tap: Tap, card: Input) -> bool:
    """Cards that look alike are told apart by their tags, if both have one."""
    if tap.move.origin.uid and card.origin.uid:
        return tap.move.origin.uid == card.origin.uid
    return tap.move.action == card.action
