"""The list of games."""

from collections.abc import Callable

from companion.engine.game import Game
from companion.games.registry import GAMES
from companion.language.text import Text, Words
from companion.menus.commands import Open
from companion.menus.dialogs import Choose
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu


def choose_game(title: Words, next_page: Callable[[Game], Page]) -> Page:
    entries = [Entry(_label(game), Open(next_page(game))) for game in GAMES.values()]
    return Choose(Menu(title, Text("Which game?")), entries)


def _label(game: Game) -> Words:
    return Text(
        "{game} ({fewest} to {most} players)",
        game=game.title,
        fewest=game.seats[0],
        most=game.seats[-1],
    )
