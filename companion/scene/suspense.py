"""The time for which the screen keeps an outcome to itself."""

from companion.scene.scene import Outcome, Scene
from companion.scene.voice import games_own


def seconds_of_suspense(scene: Scene) -> float:
    """Beside a screen, the voice and the buzzer wait this long with the outcome."""
    was_played = scene.answer is not None and scene.answer.outcome is Outcome.PLAYED
    is_staged = scene.fresh and was_played and scene.animated and not scene.menu
    if not is_staged or scene.view is None:
        return 0
    suspense = games_own(scene.view, "seconds_of_suspense")
    return float(suspense(scene.events)) if suspense else 0
