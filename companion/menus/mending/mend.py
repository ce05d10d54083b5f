"""The Mend page, and playing a card whose sticker cannot be read."""

from functools import partial

from companion.language.text import Text
from companion.mending.overview import what_is_wrong
from companion.menus.entry.ask_card import ask_card
from companion.menus.mending.inquiry_page import InquiryPage
from companion.menus.page import Entry, Page
from companion.state.commands import Play
from companion.state.table_state import TableState

NO_STICKER = Text("Play a card without its sticker")
#: After the rescues that are needed most, and still on the second page.
ITS_PLACE = 4


class MendPage(InquiryPage):
    """The game's own rescues, with the one that only a menu can give."""

    def entries(self, table: TableState) -> list[Entry]:
        entries = super().entries(table)
        if table.unfinished and not table.match.setup.is_score_pad:
            by_hand = Entry(NO_STICKER, partial(ask_card, table, NO_STICKER, Play))
            entries.insert(ITS_PLACE, by_hand)
        return entries


def mend(table: TableState) -> Page:
    return MendPage(what_is_wrong(table.history, table.slips, table.doubt))
