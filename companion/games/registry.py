"""The games there are. A new one is a folder, and a line here."""

from importlib import import_module
from typing import TYPE_CHECKING

from companion.engine.errors import Refused
from companion.engine.game import Game, is_score_pad
from companion.engine.notation import tidy
from companion.engine.view import NO_BOARD, View
from companion.games.presentation import Presentation
from companion.language.language import ENGLISH
from companion.language.text import Text, excerpt, one_of

if TYPE_CHECKING:
    from companion.games.demo import DemoPlayers

GAMES: dict[str, Game] = {}
#: By a game's name, its package, from which each part is loaded when it is needed.
FOLDERS: dict[str, str] = {}


def add_game(folder: str) -> Game:
    game: Game = import_module(f"{folder}.game").GAME
    GAMES[game.name], FOLDERS[game.name] = game, folder
    return game


add_game("companion.games.nimmt")
add_game("companion.games.inchiki")


def presentation_of(view: View) -> Presentation:
    """Loaded when it is first asked for. Without cards, it is the plain one."""
    if view.board is NO_BOARD or is_score_pad(view.options):
        return Presentation()
    module = import_module(f"{FOLDERS[view.game]}.presentation")
    presentation: Presentation = module.PRESENTATION
    return presentation


def demo_of(game: str) -> "DemoPlayers":
    players: DemoPlayers = import_module(f"{FOLDERS[game]}.demo").PLAYERS
    return players


def find_game(text: str) -> Game:
    """By its name or its title."""
    wanted = tidy(text).rstrip("!")
    for game in GAMES.values():
        if wanted in (game.name, tidy(ENGLISH.say(game.title)).rstrip("!")):
            return game
    raise Refused(
        Text(
            "There is no game called {name}. Choose {games}.",
            name=excerpt(text),
            games=one_of(GAMES),
        )
    )
