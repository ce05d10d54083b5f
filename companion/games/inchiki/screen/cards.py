"""The cards of Inchiki ha Nashi on the screen, with a pear and an ant of our own."""

from collections.abc import Sequence

from companion.games.inchiki.texts import number_card
from companion.games.inchiki.verdicts import ANT, is_wrong
from companion.language.text import TextIn
from companion.painting.canvas import Canvas
from companion.painting.palette import BAD, BLACK, PAPER, RED, Paint
from companion.painting.seats import card_back
from companion.painting.sprites import Sprite, draw

_PEAR_COLOURS = {
    "o": Paint("#cdbb3c", "yellow"),
    "O": Paint("#a3962a", "yellow"),
    "w": Paint("#f3eb9c", "yellow"),
    "s": Paint("#6b4423", "red"),
    "l": Paint("#3f9b4a", "green"),
}
#: The larger first.
PEARS = (
    Sprite(
        """
        .....s..ll.
        .....s.lll.
        .....sll...
        ....ooo....
        ...owooO...
        ...owooO...
        ..oooooOO..
        .oowooooOO.
        oowooooooOO
        ooooooooOOO
        .ooooooOOO.
        ..OOOOOOO..
        """,
        _PEAR_COLOURS,
    ),
    Sprite(
        "...s.l. ...sl.. ..ooo.. ..woO.. .ooooO. owoooOO oooooOO .OOOOO.", _PEAR_COLOURS
    ),
    Sprite("..sl. ..o.. .ooo. ooooO ooooO .OOO.", _PEAR_COLOURS),
)
ANTS = (
    Sprite(
        """
        .##.....##.
        ...#...#...
        ....###....
        ...r###r...
        ...#####...
        #...###...#
        .#...#...#.
        ..#######..
        ....###....
        ###########
        ....###....
        ..##.#.##..
        .#..###..#.
        #..#####..#
        #..#####..#
        ...#####...
        ....###....
        .....#.....
        """,
        {"r": RED, "#": BLACK},
    ),
    Sprite(
        ".#...#. ..###.. ..###.. #..#..# .#####. "
        "...#... .#####. #.###.# #.###.# ...#..."
    ),
    Sprite("#...# .###. #.#.# .###. #.#.# .###."),
)
NARROWEST_CARD = 4


def spread(canvas: Canvas, cards: int) -> Sequence[Canvas]:
    """A place for each card: in one line if they fit, or else smaller, in several."""
    lines = -(-cards // max(1, canvas.width // NARROWEST_CARD))
    in_line = -(-cards // lines)
    height = max(1, canvas.height // lines)
    width = min(canvas.width // in_line, max(NARROWEST_CARD, 3 * height // 2))
    canvas = canvas.middle(width * in_line)
    return [
        canvas.part(at % in_line * width, at // in_line * height, width - 1, height)
        for at in range(cards)
    ]


def paint_play(
    canvas: Canvas, cards: Sequence[str], instruction: int, turned: int
) -> None:
    """The first `turned` of the cards lie face up."""
    for index, place in enumerate(spread(canvas, len(cards))):
        if index < turned:
            _paint_face(place, cards[index], is_wrong(cards[index], instruction))
        else:
            card_back(place)


def _paint_face(canvas: Canvas, card: str, wrong: bool) -> None:
    canvas.fill(PAPER)
    if canvas.height == 1:
        pen = BAD if wrong else PAPER
        sign = "X" if card == ANT else card + "X" * wrong
        canvas.fill(pen).say(0, sign, ink=pen)
        return
    face, foot = canvas.part(height=canvas.height - 1), canvas.part(y=canvas.height - 1)
    if wrong:
        foot.fill(BAD).say(0, TextIn("a card", "WRONG"), "X", ink=BAD)
    if card == ANT:
        if not draw(face, PAPER, *ANTS):
            face.say(face.height // 2, number_card(ANT), "X", ink=PAPER)
        return
    numeral_height = 5 if canvas.look.console else max(3, face.height * 2 // 5)
    picture = face.part(height=face.height - numeral_height)
    if draw(picture, PAPER, *PEARS):
        face = face.part(y=picture.height)
    face.shout(card, PAPER)
