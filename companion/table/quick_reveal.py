"""A table that turns its cards up before the pads have been still."""

from dataclasses import dataclass
from typing import Self

from companion.engine.match import Match
from companion.engine.mats import Lay
from companion.state.commands import Append, Command, Several, TurnUpIfAllLaid
from companion.state.table_state import TableState
from companion.table.pads import SeatPads

#: In seconds, from the first card that is lifted.
TURNED_WITHIN = 1.5


@dataclass(frozen=True)
class QuickReveal:
    """The mats as they were when all had laid.

    One lifted card is withdrawn: it was a brush, or a change of mind. When most are
    in the air at once, the players are showing them.
    """

    match: Match
    laid: tuple[Lay, ...]

    @classmethod
    def beginning(cls, table: TableState, pads: SeatPads) -> Self | None:
        """None unless all have laid, and nobody is swapping a card for another."""
        reveal = cls(table.match, table.mats.laid)
        is_swapping = not all(map(reveal.has_card, pads.face_down_uids()))
        return reveal if table.mats.are_full(table.match) and not is_swapping else None

    def has_card(self, uid: str | None) -> bool:
        return any(lay.card.origin.uid == uid for lay in self.laid)

    def command(self, table: TableState, pads: SeatPads) -> Command | None:
        """Once it is plain, lays the withdrawn cards again and turns all up."""
        sensing = {pad.name for pad in table.pads if pad.senses_lifting}
        could_tell = [lay for lay in self.laid if lay.card.origin.reader in sensing]
        lifted = [lay for lay in could_tell if not pads.still_holds(lay.card)]
        is_most = len(lifted) > max(1, len(could_tell) / 2)
        withdrawn = [lay for lay in self.laid if not table.mats.card_of(lay.player)]
        was_taken_back = any(lay not in lifted for lay in withdrawn)
        if not is_most or was_taken_back or table.match != self.match:
            return None
        return Several(*map(Append, withdrawn), TurnUpIfAllLaid())
