"""Asks the game for the pictures that play its latest events out."""

from companion.games.registry import presentation_of
from companion.painting.shots import Shot
from companion.scene.scene import Scene


def shots_for(scene: Scene) -> tuple[Shot, ...]:
    """What the game makes of the input that this scene answers."""
    if not (scene.is_staged and scene.view):
        return ()
    return tuple(presentation_of(scene.view).shots(scene.view, scene.events))
