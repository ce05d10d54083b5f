"""The time for which the screen keeps an outcome to itself."""

from companion.games.registry import presentation_of
from companion.scene.scene import Scene


def seconds_of_suspense(scene: Scene) -> float:
    """Beside a screen, the voice and the buzzer wait this long with the outcome."""
    if not (scene.is_staged and scene.view):
        return 0
    return presentation_of(scene.view).seconds_of_suspense(scene.events)
