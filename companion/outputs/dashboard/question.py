"""A question to the table. It takes the scores' place, so the cards stay in sight."""

from dataclasses import dataclass

from companion.engine.view import View
from companion.language.text import Words
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.lettering import lettered_in_lines
from companion.outputs.dashboard.palette import Ink
from companion.outputs.dashboard.seats import card_face
from companion.scene.scene import Answer, Outcome, Scene

TALLEST_HEADLINE = 30


@dataclass(frozen=True)
class Panel:
    headline: Words
    text: Words
    ink: Ink


def doubt_in(scene: Scene, view: View) -> Answer | None:
    """The answer, if it asks about a possible slip while the board is showing."""
    if scene.menu or view.recap or scene.answer is None:
        return None
    return scene.answer if scene.answer.outcome is Outcome.QUESTIONED else None


def paint_panel(canvas: Canvas, panel: Panel, above_keys: bool) -> None:
    """The headline in large letters, or else a question mark, over the text."""
    look = canvas.look
    face = card_face(canvas, panel.ink) if above_keys else canvas.fill(panel.ink)
    canvas = face.part(1, 0, face.width - 2)
    lines = canvas.wrap(panel.text)
    height = min(canvas.height - len(lines) - 1, TALLEST_HEADLINE)
    for headline in (look.text(panel.headline), "?"):
        if letters := lettered_in_lines(headline, canvas.width, height, look.console):
            gap = [""] if lines and len(letters) < height else []
            lines = [*letters, *gap, *lines]
            break
    else:
        lines = lines or canvas.wrap(panel.headline)
    canvas.centre(lines, panel.ink)
