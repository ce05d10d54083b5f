"""Finds what a game knows of slips. Only a table needs that, so it is loaded late."""

from importlib import import_module

from companion.engine.game import Game
from companion.games.registry import FOLDERS
from companion.mending.slips import Slips


def slips_of(game: Game) -> Slips:
    slips: Slips = import_module(f"{FOLDERS[game.name]}.slips").SLIPS
    return slips
