"""The cards of 6 nimmt! on the screen, and a bull of our own drawing."""

from companion.games.nimmt.board import bull_heads
from companion.painting.canvas import Canvas
from companion.painting.palette import AMBER, BAD, PAPER, SKY, SLY, STRONG, Ink
from companion.painting.seats import card_face
from companion.painting.sprites import Sprite

HEAD = "▼"
BULL = Sprite(
    """
    #.............#
    #.............#
    ##...........##
    .###.#####.###.
    ..###########..
    ....#######....
    ..###.###.###..
    ...##.###.##...
    ....#######....
    .....#####.....
    ....#######....
    ....#.###.#....
    ....#######....
    .....#####.....
    """
)
_INKS = {1: PAPER, 2: SKY, 3: AMBER, 5: BAD, 7: SLY}
#: Beside a large number, the bull heads stand in columns this wide.
HEADS_WIDTH = 3
#: Lines for the smallest large numerals on the Linux console.
CONSOLE_NUMERALS = 5


def ink_of(card: int) -> Ink:
    return _INKS[bull_heads(card)]


def paint_large(canvas: Canvas, card: int) -> None:
    """The number as high as the card, and the bull heads beside it."""
    pen = ink_of(card)
    if canvas.look.console and canvas.height == CONSOLE_NUMERALS:
        # Dark numerals that reach the card's edges would run into the dark table.
        pen = STRONG.in_colour(pen.back)
    face = _face(canvas, pen)
    face.part(1, 0, face.width - HEADS_WIDTH - 1).shout(card, pen, like="88")
    heads = bull_heads(card)
    across = min(HEADS_WIDTH, -(-heads // max(1, face.height)))
    lines = [HEAD * min(across, left) for left in range(heads, 0, -across)]
    if len(lines) > face.height:
        lines = []
    face.part(face.width - HEADS_WIDTH).centre(lines, pen)


def paint_covered(canvas: Canvas, card: int) -> None:
    """A card that no other can follow any more, so only its bull heads matter."""
    pen, heads = ink_of(card), bull_heads(card)
    face = _face(canvas, pen)
    across = max(1, face.width)
    marks = [HEAD * min(across, left) for left in range(heads, 0, -across)]
    if len(marks) >= face.height:
        marks = []
    face.centre([str(card), *marks], pen)


def _face(canvas: Canvas, pen: Ink) -> Canvas:
    """The console's numerals need every line, so there the caller leaves the gap."""
    return canvas.fill(pen) if canvas.look.console else card_face(canvas, pen)
