"""A question to the table. It takes the scores' place, so the cards stay in sight."""

from dataclasses import dataclass

from companion.engine.view import View
from companion.language.text import Words
from companion.painting.canvas import Canvas
from companion.painting.lettering import lettered_in_lines
from companion.painting.palette import Ink
from companion.painting.seats import card_face
from companion.scene.scene import Answer, Outcome, Scene

TALLEST_HEADLINE, TALLEST_MARK = 30, 9


@dataclass(frozen=True)
class QuestionCard:
    headline: Words
    text: Words
    ink: Ink


def doubt_in(scene: Scene, view: View) -> Answer | None:
    """The answer, if it asks about a possible slip while the board is showing."""
    if scene.menu or view.recap or scene.answer is None:
        return None
    return scene.answer if scene.answer.outcome is Outcome.QUESTIONED else None


def paint_panel(canvas: Canvas, panel: QuestionCard) -> None:
    """The headline in large letters, or else a question mark, over the text."""
    face = card_face(canvas, panel.ink)
    canvas = face.part(1, 0, face.width - 2)
    lines = canvas.wrap(panel.text)
    letters = _large(canvas, panel.headline, len(lines), TALLEST_HEADLINE)
    if not letters:
        lines = lines or canvas.wrap(panel.headline)
        letters = _large(canvas, "?", len(lines), TALLEST_MARK)
    has_room_for_a_gap = len(letters) + len(lines) + 1 < canvas.height
    gap = [""] if letters and lines and has_room_for_a_gap else []
    lines = [*letters, *gap, *lines]
    # An odd line goes above, or dark letters would run into the dark table.
    canvas.part(y=max(0, canvas.height - len(lines)) % 2).centre(lines, panel.ink)


def _large(canvas: Canvas, words: Words, taken: int, tallest: int) -> tuple[str, ...]:
    """Nothing, if it does not fit above the lines that are taken."""
    look, height = canvas.look, min(canvas.height - taken - 1, tallest)
    return lettered_in_lines(look.text(words), canvas.width, height, look.console) or ()
