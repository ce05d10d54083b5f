"""Keeps an output going when a game's presentation raises."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from companion.engine.view import NO_BOARD
from companion.language.text import Text, Words
from companion.scene.scene import Scene

Shown = TypeVar("Shown")
#: Each record has `words` for the players. See `table/fault_log.py`.
FAULTS = logging.getLogger("companion.faults")


def plain_on_fault(
    output: Words, show: Callable[[Scene], Shown], scene: Scene
) -> Shown:
    """`show(scene)`, or if that raises, the same without the game's own board."""
    try:
        return show(scene)
    except Exception as error:
        log_fault(
            Text(
                "{output} has a fault ({error}), and leaves something out. "
                "The game goes on.",
                output=output,
                error=type(error).__name__,
            )
        )
    return show(_without_boards(scene))


def log_fault(words: Words) -> None:
    """While an exception is being handled."""
    FAULTS.exception("An output raised", extra={"words": words})


def _without_boards(scene: Scene) -> Scene:
    view, menu = scene.view, scene.menu
    if menu and menu.view:
        menu = replace(menu, view=replace(menu.view, board=NO_BOARD))
    return replace(scene, view=view and replace(view, board=NO_BOARD), menu=menu)
