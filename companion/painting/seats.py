"""What the games' screens share: seats, players' names and cards."""

from collections.abc import Iterable

from rich.cells import cell_len

from companion.language.text import Name
from companion.painting.canvas import Canvas, Side
from companion.painting.palette import (
    BLACK,
    CARD_BACK,
    CLOTH,
    STRONG,
    Ink,
    ink,
)

#: Between two seats.
SEAT_MARGIN = 1
#: In the order of a prompt's choices.
CHOICE_KEYS = ("F5", "F6", "F7", "F8")


def seats_along(canvas: Canvas, players: int) -> list[Canvas]:
    """A place for each, side by side."""
    width = min(canvas.width // players, max(25, 6 * canvas.height))
    return [canvas.part(1 + seat * width, 0, width - 1) for seat in range(players)]


def name_plate(
    canvas: Canvas, name: str, awaited: bool, side: Side = Side.CENTRE
) -> None:
    """One line. The awaited player's is a band of their colour, with an arrow."""
    look = canvas.look
    pen = ink(BLACK, look.colour(name)) if awaited else players_ink(canvas, name)
    canvas.part(height=1).fill(pen)
    plate = look.plate(name)
    pointed = f"{plate} ←" if awaited else plate
    canvas.say(0, pointed, plate, Name(name), look.mark(name), ink=pen, side=side)


def widest_plate(canvas: Canvas, players: Iterable[str]) -> int:
    return max(cell_len(canvas.look.label(name)) for name in players) + 2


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
