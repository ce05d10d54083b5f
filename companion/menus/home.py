"""The home screen."""

from companion.engine.inputs import Control, Input, OtherTag
from companion.games.decks import DECKS
from companion.language.text import Text, Words
from companion.menus.enrolment.decks import Decks
from companion.menus.enrolment.enrol import enrol_entry
from companion.menus.enrolment.first_cards import FirstCards, needs_first_cards
from companion.menus.history.past_games import History
from companion.menus.how_to_play import how_to_play
from companion.menus.page import Entry, Open, Page
from companion.menus.settings.backup import back_up
from companion.menus.settings.languages import language_entry
from companion.menus.settings.phones import phones_entry
from companion.menus.settings.readers import Readers, first_reader
from companion.menus.settings.voice import voice_entry
from companion.menus.setup.choose_game import choose_game
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.shut_down import shut_down
from companion.scene.menu import Menu
from companion.state.commands import CloseAll, Command, Say, Several
from companion.state.table_state import TableState


class Home(Page):
    """Where a table starts when no game is under way."""

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Card Table Companion"), lines=_advice(table))

    def entries(self, table: TableState) -> list[Entry]:
        entries = [*_first_offers(table), new_game(table)]
        if table.game and not table.unfinished:
            entries.append(rematch(table))
        rules = choose_game(Text("How to play"), how_to_play)
        entries += [
            Entry(Text("History"), Open(History())),
            shut_down(table),
            Entry(Text("Decks"), Open(Decks())),
            language_entry(),
            Entry(Text("How to play"), rules, Control.HELP),
        ]
        if table.web_url:
            entries.append(phones_entry(table))
        readers = Entry(Text("Readers"), Open(Readers()))
        return [*entries, readers, voice_entry(), back_up()]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if given.action != OtherTag(None) or not needs_first_cards(table):
            return None
        return Several(Open(FirstCards()), Say(Text("The reader works!")))


def _advice(table: TableState) -> tuple[Words, ...]:
    if not table.readers:
        return (
            Text(
                "No reader is set up yet. You can also play now, by typing the cards."
            ),
        )
    if needs_first_cards(table):
        return (Text("Tap any card, to try the reader and enrol the control cards."),)
    return ()


def _first_offers(table: TableState) -> list[Entry]:
    """The game under way or, until a first has been played, what that needs."""
    if table.unfinished:
        title = table.match.setup.game.title
        return [Entry(Text("Resume {game}", game=title), CloseAll())]
    if table.game:
        return []
    if not table.readers:
        return [first_reader(table)]
    return [
        enrol_entry(table, deck)
        for deck in DECKS.values()
        if table.tags.counts(deck).total() < deck.in_box
    ]
