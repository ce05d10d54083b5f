"""Simulated players. Each game's folder has its own, in `demo`."""

from importlib import import_module
from random import Random
from typing import Protocol, cast

from companion.engine.game import Game
from companion.engine.inputs import Action
from companion.engine.view import View
from companion.games.registry import GAMES


class GameDemo(Protocol):
    """What a game's `demo` module offers."""

    #: A word for each card in the box.
    DECK: list[str]
    OPTIONS: dict[str, str]

    def next_action(self, view: View, luck: Random) -> Action: ...


def demo_of(game: Game) -> GameDemo:
    return cast(GameDemo, import_module(f"{game.package}.demo"))


def next_action(view: View, luck: Random) -> Action:
    return demo_of(GAMES[view.game]).next_action(view, luck)


def whose_move(view: View, action: Action) -> str | None:
    """The awaited player's, unless the game's `demo` module knows better."""
    knows_better = getattr(demo_of(GAMES[view.game]), "whose_move", None)
    return knows_better(view, action) if knows_better else view.prompt.player
