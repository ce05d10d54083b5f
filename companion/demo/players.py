"""Simulated players. Each game's folder has its own, in `demo`."""

from random import Random

from companion.engine.inputs import Action
from companion.engine.view import View
from companion.games.registry import demo_of


def next_action(view: View, luck: Random) -> Action:
    return demo_of(view.game).next_action(view, luck)


def whose_move(view: View, action: Action) -> str | None:
    return demo_of(view.game).whose_move(view, action)
