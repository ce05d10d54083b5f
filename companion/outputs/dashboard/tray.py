"""A line of small cards that have no other place on the screen."""

from collections.abc import Sequence

from rich.cells import cell_len

from companion.language.text import Words
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import CARD_BACK, DIM, PAPER

#: The caption, the cards and a gap.
TRAY_HEIGHT = 3
NARROWEST_CARD = 3


def paint_tray(canvas: Canvas, caption: Words, cards: Sequence[Words | None]) -> Canvas:
    """At the foot, as many of the latest as fit. None is face down. Gives the rest."""
    if canvas.height < TRAY_HEIGHT:
        return canvas
    tray = canvas.part(y=canvas.height - TRAY_HEIGHT)
    tray.say(0, caption, "", ink=DIM, side=Side.LEFT)
    faces = [_face(canvas, card) for card in cards]
    while sum(cell_len(face) + 1 for face in faces) > canvas.width + 1:
        del faces[0]
    x = 0
    for face, card in zip(faces, cards[len(cards) - len(faces) :], strict=True):
        tray.write(x, 1, face, CARD_BACK if card is None else PAPER)
        x += cell_len(face) + 1
    return canvas.part(height=canvas.height - TRAY_HEIGHT)


def _face(canvas: Canvas, card: Words | None) -> str:
    if card is None:
        return "▒" * NARROWEST_CARD
    return canvas.look.text(card).center(NARROWEST_CARD)
