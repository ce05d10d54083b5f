"""The ways to another game."""

from companion.engine.inputs import Control
from companion.games.setup import make_setup
from companion.language.text import Text
from companion.menus.choose_game import choose_game
from companion.menus.commands import Command, Open, Say, Several, Start
from companion.menus.dialogs import leaving_the_game
from companion.menus.page import Entry
from companion.menus.players import known_names
from companion.menus.seats import Seats
from companion.menus.situation import Situation


def new_game(table: Situation) -> Entry:
    def choose() -> Command:
        known = known_names(table)
        return Open(choose_game(Text("New game"), lambda game: Seats(game, known)))

    yes = Entry(Text("Yes, a new game"), choose, Control.NEW_GAME)
    return Entry(
        Text("New game"),
        lambda: leaving_the_game(table, Text("New game?"), yes),
        Control.NEW_GAME,
    )


def rematch(table: Situation) -> Entry:
    def start() -> Command:
        last = table.match
        setup = make_setup(last.setup.game.name, last.seated, last.setup.options)
        return Several(Start(setup), Say(Text("A rematch!")))

    yes = Entry(Text("Yes, rematch"), start, Control.REMATCH)
    return Entry(
        Text("Rematch"),
        lambda: leaving_the_game(table, Text("Rematch?"), yes),
        Control.REMATCH,
    )
