"""The games there are. A new one is a folder, and its name here."""

from importlib import import_module

from companion.engine.errors import Refused
from companion.engine.game import Game
from companion.engine.notation import tidy
from companion.language.language import ENGLISH
from companion.language.text import Text, excerpt, one_of

FOLDERS = ("companion.games.nimmt", "companion.games.inchiki")


def load_game(package: str) -> Game:
    game: Game = import_module(f"{package}.game").GAME
    return game


GAMES = {game.name: game for game in map(load_game, FOLDERS)}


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
