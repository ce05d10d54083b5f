"""The home screen."""

from companion.engine.inputs import Action, Control, Input, OtherTag
from companion.engine.labels import caption
from companion.games.decks import CONTROL_DECK, DECKS, STEERING
from companion.language.text import Text, Words
from companion.menus.enrolment.decks import Decks
from companion.menus.enrolment.enrol import enrol_entry, enrolment
from companion.menus.history.past_games import History
from companion.menus.how_to_play import how_to_play
from companion.menus.page import Entry, Page
from companion.menus.settings.backup import back_up
from companion.menus.settings.languages import language_entry
from companion.menus.settings.phones import phones_entry
from companion.menus.settings.readers import Readers
from companion.menus.settings.voice import voice_entry
from companion.menus.setup.choose_game import choose_game
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.shut_down import shut_down
from companion.scene.menu import Menu
from companion.state.commands import CloseAll, Command, Open, Several
from companion.state.table_state import TableState


class Home(Page):
    """Where a table starts when no game is under way."""

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Card Table Companion"), Text("Welcome!"), _advice(table))

    def entries(self, table: TableState) -> list[Entry]:
        entries = [*_first_offers(table), new_game(table)]
        if table.game and not table.unfinished:
            entries.append(rematch(table))
        rules = choose_game(Text("How to play"), how_to_play)
        entries += [
            Entry(Text("History"), Open(History())),
            Entry(Text("Decks"), Open(Decks())),
            Entry(Text("Readers"), Open(Readers())),
            Entry(Text("How to play"), rules, Control.HELP),
        ]
        if table.web_url:
            entries.append(phones_entry(table))
        return [*entries, back_up(), language_entry(), voice_entry(), shut_down(table)]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        uid = given.origin.uid
        if not uid or given.action != OtherTag(None) or not _next_steering_card(table):
            return None
        # With no keyboard or buttons, this is the only way to cards that work a menu.
        page = enrolment(table.tags, CONTROL_DECK)
        return Several(Open(page), page.enrol(table, uid))


def _advice(table: TableState) -> tuple[Words, ...]:
    if not table.readers:
        return (
            Text(
                "No reader is set up yet. You can also play now, by typing the cards."
            ),
        )
    if card := _next_steering_card(table):
        return (
            Text(
                "Tap the {card} card, to enrol the control cards.", card=caption(card)
            ),
        )
    return ()


def _next_steering_card(table: TableState) -> Action | None:
    """None if a game's deck came first: there is then another way to work menus."""
    if any(tag.deck != CONTROL_DECK.name for tag in table.tags.everything()):
        return None
    enrolled = table.tags.counts(CONTROL_DECK)
    return next((card for card in STEERING if card.value not in enrolled), None)


def _first_offers(table: TableState) -> list[Entry]:
    """The game under way or, until a first has been played, what that needs."""
    if table.unfinished:
        title = table.match.setup.game.title
        return [Entry(Text("Resume {game}", game=title), CloseAll())]
    if table.game:
        return []
    if not table.readers:
        return [Entry(Text("Set up a reader"), Open(Readers()))]
    return [
        enrol_entry(table, deck)
        for deck in DECKS.values()
        if table.tags.counts(deck).total() < deck.in_box
    ]
