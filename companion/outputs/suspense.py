"""The time for which the screen keeps an outcome to itself."""

from companion.scene.scene import Scene
from companion.scene.voice import games_own


def seconds_of_suspense(scene: Scene) -> float:
    """Beside a screen, the voice and the buzzer wait this long with the outcome."""
    if not (scene.is_staged and scene.view):
        return 0
    suspense = games_own(scene.view, "seconds_of_suspense")
    return float(suspense(scene.events)) if suspense else 0
