"""A game's rules in short."""

from companion.engine.game import Game
from companion.language.text import Text
from companion.menus.dialogs import Notice
from companion.menus.page import Page
from companion.scene.menu import Menu


def how_to_play(game: Game) -> Page:
    title = Text("How to play {game}", game=game.title)
    return Notice(Menu(title, lines=game.how_to_play))
