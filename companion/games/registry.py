"""The games there are. A new one is a folder and a line here."""

from companion.engine.contract import Game, Refused
from companion.engine.phrases import excerpt, listed
from companion.engine.words import tidy
from companion.games.inchiki.game import INCHIKI
from companion.games.nimmt.game import NIMMT

GAMES = {game.name: game for game in (NIMMT, INCHIKI)}


def find_game(text: str) -> Game:
    for game in GAMES.values():
        if tidy(text).rstrip("!") in (game.name, tidy(game.title).rstrip("!")):
            return game
    raise Refused(
        f"There is no game called {excerpt(text)}. Choose {listed(GAMES, 'or')}."
    )
