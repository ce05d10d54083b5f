"""The decks' page."""

from companion.games.decks import CONTROL_DECK, DECKS, EXTRA_CONTROLS, Deck
from companion.language.text import Text, Words
from companion.menus.enrolment.check_deck import CheckDeck
from companion.menus.enrolment.check_order import CheckOrder
from companion.menus.enrolment.enrol import enrol_entry
from companion.menus.enrolment.sticker import CORRECT, CorrectSticker
from companion.menus.page import BACK, Entry, Open, Page
from companion.menus.settings.profiles import name_cards, profiles
from companion.scene.menu import Menu
from companion.state.table_state import TableState


class Decks(Page):
    """How much of each deck is enrolled, and the ways to enrol or check one."""

    def menu(self, table: TableState) -> Menu:
        header = (Text("Deck"), Text("Enrolled"), Text("Of"))
        rows = [row for deck in DECKS.values() for row in _rows(table, deck)]
        return Menu(Text("Decks"), grid=(header, *rows))

    def entries(self, table: TableState) -> list[Entry]:
        checks = [
            Entry(Text("Check {deck}", deck=deck.title), Open(CheckDeck(deck)))
            for deck in DECKS.values()
        ]
        orders = [
            Entry(
                Text("Find a card that was out of place in {deck}", deck=deck.title),
                Open(CheckOrder(deck)),
            )
            for deck in DECKS.values()
            if deck.is_numbered
        ]
        return [
            *(enrol_entry(table, deck) for deck in DECKS.values()),
            Entry(CORRECT, Open(CorrectSticker())),
            name_cards(table),
            profiles(table),
            *checks,
            *orders,
            enrol_entry(table, EXTRA_CONTROLS),
            BACK,
        ]


def _rows(table: TableState, deck: Deck) -> list[tuple[Words, ...]]:
    counts = table.tags.counts(deck)
    rows: list[tuple[Words, ...]] = []
    for group in deck.groups:
        label = group.label
        if deck is not CONTROL_DECK:
            label = Text("{game} {cards}", game=deck.title, cards=group.label)
        rows.append((label, group.total_in(counts), group.in_box))
    return rows
