"""What the games' screens share: players' names, and cards."""

from companion.painting.canvas import Canvas, Side
from companion.painting.palette import (
    BLACK,
    CARD_BACK,
    CLOTH,
    STRONG,
    Ink,
    ink,
)

#: In the order of a prompt's choices.
CHOICE_KEYS = ("F5", "F6", "F7", "F8")


def name_plate(
    canvas: Canvas, name: str, awaited: bool, with_mark: bool = True
) -> None:
    """One line. The awaited player's is on their colour, and has an arrow."""
    look = canvas.look
    plate = look.plate(name) if with_mark else look.label(name)
    wordings, pen = (
        [plate, look.label(name), look.mark(name)],
        players_ink(canvas, name),
    )
    if awaited:
        wordings, pen = [f"{plate} ←", *wordings], ink(BLACK, look.colour(name))
    canvas.say(0, *wordings, ink=pen, side=Side.LEFT)


def players_ink(canvas: Canvas, name: str) -> Ink:
    return STRONG.in_colour(canvas.look.colour(name))


def card_face(canvas: Canvas, pen: Ink, on: Ink = STRONG) -> Canvas:
    """Gives the face. Half of the last line is the card's edge, and half a gap."""
    face = canvas.part(height=canvas.height - 1).fill(pen)
    if not canvas.look.console:
        canvas.part(y=face.height).fill(ink(pen.back, on.back), "▀")
    return face


def card_back(canvas: Canvas) -> None:
    canvas.fill(CARD_BACK)
    if canvas.width > 4 and canvas.height > 2:
        canvas = canvas.part(2, 1, canvas.width - 4, canvas.height - 2)
    canvas.fill(CARD_BACK, "▒")


def empty_place(canvas: Canvas, colour_of: Ink) -> None:
    canvas.fill(ink(colour_of.fore, CLOTH, bold=False), "·")
