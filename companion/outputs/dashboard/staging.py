"""Moments that are played out over a few seconds, after the table has moved on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.engine.prompts import Prompt
from companion.engine.view import View
from companion.language.text import Fact
from companion.painting.canvas import Canvas
from companion.scene.scene import Scene


@dataclass(frozen=True)
class Beat:
    """One picture of a moment."""

    seconds: float
    #: The table as it is shown meanwhile. See `midway`.
    view: View
    #: If set, it paints the whole screen between the title and the footer.
    poster: Callable[[Canvas], None] | None = None


def beats_for(scene: Scene) -> tuple[Beat, ...]:
    """What the game makes of the input that this scene answers."""
    if not (scene.is_staged and scene.view):
        return ()
    beats = getattr(scene.view.part("screen"), "beats", None)
    return tuple(beats(scene.view, scene.events)) if beats else ()


def midway(view: View, caption: Fact) -> View:
    """The view with this for its prompt, and nothing that gives the outcome away."""
    return replace(
        view,
        prompt=Prompt(caption),
        happened=(),
        round_over=False,
        finished=False,
        winners=(),
        recap=None,
    )
