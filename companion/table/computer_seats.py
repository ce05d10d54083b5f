"""What a person's input means at a table with computers. Pure, like `meaning`."""

from companion.engine.computer_facts import DecidesForItself, InComputersHand
from companion.engine.computer_hands import Deal, rules_of
from companion.engine.entries import Batch
from companion.engine.errors import Refused
from companion.engine.inputs import Card, Control, Input, Player
from companion.engine.move_history import Waiting
from companion.engine.names import find_name
from companion.engine.refusals import HeldBack
from companion.mending.misdeal import Misdeal
from companion.scene.scene import ReaderState
from companion.state.table_state import TableState


def for_a_computer(table: TableState, given: Input) -> Deal | Misdeal | None:
    """None if it is the people's own move. Raises `Refused` if it is nobody's."""
    match, hands, action = table.match, table.hands, given.action
    if match.finished or match.people == match.seated:
        return None
    rules, awaited = rules_of(match), match.prompt().ask
    if isinstance(action, Card):
        awaits_a_redeal = match.to_confirm is Control.REDEAL
        if awaits_a_redeal or rules.is_before_the_deal(match.round, action):
            # It may be meant for a computer's hand, so it must not wait in sight.
            raise Refused(HeldBack(), awaited, gently=True)
        if hands.dealing(match):
            return Deal(given)
        if holder := hands.holder(match, given):
            if match.prompt().offers(Control.CONFIRM) or match.round.face_down:
                raise Refused(InComputersHand(holder), awaited, gently=True)
            return Misdeal(holder, table.history)
    whose = None if match.to_confirm else rules.whose(match.round, action)
    if whose and (computer := find_name(whose, list(match.computers))):
        raise Refused(DecidesForItself(computer), awaited, gently=True)
    return None


def while_it_thinks(table: TableState, given: Input) -> Batch | None:
    """A computer that is due decides before a person's card counts."""
    match, action = table.match, given.action
    can_wait = match.setup.game.has_card(action) or isinstance(action, Player)
    if not can_wait or action in match.setup.game.secret_cards:
        return None
    if not table.hands.due(match):
        return None
    return Batch(waiting=(*table.history.waiting, Waiting(given)))


def deals_on(table: TableState, pad: ReaderState) -> bool:
    """People's hands land on their own pads, so those serve only if no other can."""
    computers = table.match.computers
    others = [
        reader
        for reader in table.readers
        if reader.state != "lost"
        and (not reader.seat or table.player_at(reader) in computers)
    ]
    return pad in others or not others
