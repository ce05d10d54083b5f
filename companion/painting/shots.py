"""Moments that are played out over a few seconds, after the table has moved on."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.engine.prompts import Prompt
from companion.engine.view import BoardT, View
from companion.language.text import Fact
from companion.painting.canvas import Canvas


@dataclass(frozen=True)
class Shot:
    """One picture of a moment."""

    seconds: float
    #: The table as it is shown meanwhile. See `midway`.
    view: View
    #: If set, it paints the whole screen between the title and the footer.
    poster: Callable[[Canvas], None] | None = None


def midway(view: View[BoardT], caption: Fact) -> View[BoardT]:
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
