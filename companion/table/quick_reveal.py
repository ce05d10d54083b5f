"""A table that turns its cards up before the pads have been still."""

from dataclasses import dataclass, field

from companion.engine.match import Match
from companion.engine.mats import Lay
from companion.state.commands import Append, Command, Several, TurnUpIfAllLaid
from companion.state.table_state import TableState

#: In seconds, from the first card that is lifted.
TURNED_WITHIN = 1.5


@dataclass
class QuickReveal:
    """The mats as they were when all had laid, and who has lifted a card since.

    One lifted card is withdrawn: it was a brush, or a change of mind. When most are
    lifted together, the players are showing them.
    """

    match: Match
    laid: tuple[Lay, ...]
    lifted: set[str] = field(default_factory=set)

    def has_card(self, uid: str | None) -> bool:
        return any(lay.card.origin.uid == uid for lay in self.laid)

    def note_lifting(self, reader: str, uid: str | None) -> None:
        for lay in self.laid:
            if (lay.card.origin.reader, lay.card.origin.uid) == (reader, uid):
                self.lifted.add(lay.player)

    def command(self, table: TableState) -> Command | None:
        """Once it is plain, lays the withdrawn cards again and turns all up."""
        sensing = {pad.name for pad in table.pads if pad.senses_lifting}
        could_tell = [lay for lay in self.laid if lay.card.origin.reader in sensing]
        is_most = len(self.lifted) > max(1, len(could_tell) / 2)
        withdrawn = [lay for lay in self.laid if not table.mats.card_of(lay.player)]
        was_taken_back = any(lay.player not in self.lifted for lay in withdrawn)
        if not is_most or was_taken_back or table.match != self.match:
            return None
        return Several(*map(Append, withdrawn), TurnUpIfAllLaid())
