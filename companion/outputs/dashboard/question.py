"""A question to the table. It stands beside the table, so the cards stay in sight."""

from companion.engine.inputs import Control
from companion.engine.prompts import Question
from companion.language.text import Text, Words
from companion.outputs.dashboard.keys import Shortcut
from companion.painting.canvas import Canvas
from companion.painting.lettering import lettered_in_lines
from companion.painting.palette import AMBER
from companion.painting.seats import card_face

LEAST_HEADLINE, TALLEST_HEADLINE, TALLEST_MARK = 6, 30, 9
REPLIES = (
    Shortcut(Control.CONFIRM, Text("Yes: Confirm"), "Enter"),
    Shortcut(Control.BACK, Text("No"), "Esc"),
)


def paint_question(canvas: Canvas, question: Question, leaving: int) -> Canvas:
    """At the foot. Gives what is above it: `leaving` lines, if it can spare them."""
    text = canvas.part(width=canvas.width - 3).wrap(question.text)
    if canvas.height - leaving < len(text) + LEAST_HEADLINE:
        leaving = 0
    _paint_card(canvas.part(0, leaving, canvas.width - 1), question)
    return canvas.part(height=leaving)


def _paint_card(canvas: Canvas, question: Question) -> None:
    """The headline in large letters, or else a question mark, over the text."""
    face = card_face(canvas, AMBER)
    canvas = face.part(1, 0, face.width - 2)
    lines = canvas.wrap(question.text)
    letters = _large(canvas, question.headline, len(lines), TALLEST_HEADLINE)
    if not letters:
        lines = lines or canvas.wrap(question.headline)
        letters = _large(canvas, "?", len(lines), TALLEST_MARK)
    has_room_for_a_gap = len(letters) + len(lines) + 1 < canvas.height
    gap = [""] if letters and lines and has_room_for_a_gap else []
    lines = [*letters, *gap, *lines]
    # An odd line goes above, or dark letters would run into the dark table.
    canvas.part(y=max(0, canvas.height - len(lines)) % 2).centre(lines, AMBER)


def _large(canvas: Canvas, words: Words, taken: int, tallest: int) -> tuple[str, ...]:
    """Nothing, if it does not fit above the lines that are taken."""
    look, height = canvas.look, min(canvas.height - taken - 1, tallest)
    return lettered_in_lines(look.text(words), canvas.width, height, look.console) or ()
