"""Enrolling a player's name card."""

from functools import partial

from companion.engine.game import CardGroup
from companion.engine.inputs import Player
from companion.engine.names import clean_name
from companion.engine.words import parse, spell, tidy
from companion.games.decks import CONTROL_DECK, Deck
from companion.language.text import Name, Text
from companion.menus.commands import Command, Open
from companion.menus.enrol import enrolment
from companion.menus.page import BACK, Entry, Page
from companion.menus.players import known_names
from companion.menus.situation import Situation
from companion.scene.menu import Menu


class NameCards(Page):
    """Asks whose card it is, then enrols it as a deck of one."""

    def menu(self, table: Situation) -> Menu:
        return Menu(Text("Enrol name cards"), Text("Whose card?"), ask=Text("A name"))

    def entries(self, table: Situation) -> list[Entry]:
        names = known_names(table)
        return [*(Entry(Name(n), partial(_enrol, table, n)) for n in names), BACK]

    def on_text(self, table: Situation, line: str) -> Command | None:
        if tidy(line).isdigit():
            return None
        typed = parse(tidy(line))
        name = typed.name if isinstance(typed, Player) else line
        return _enrol(table, clean_name(name))


def _enrol(table: Situation, name: str) -> Command:
    cards = {spell(Player(name)): Text("{player}'s card", player=Name(name))}
    group = CardGroup(Text("name cards"), cards, in_box=1)
    return Open(
        enrolment(table.tags, Deck(CONTROL_DECK.name, Text("a name card"), (group,)))
    )
