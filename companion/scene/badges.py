"""A player's colour and picture, so that a child who cannot read finds theirs."""

from dataclasses import dataclass

from companion.language.text import TextIn, Words


@dataclass(frozen=True)
class Colour:
    """One colour, as each medium needs it."""

    #: As it is stored, and in JSON.
    word: str
    name: Words
    #: On white paper, or behind a white picture.
    ink: str
    #: On a dark screen.
    light: str
    #: The nearest of the Linux console's, by its name in Rich.
    console: str


@dataclass(frozen=True)
class Picture:
    """One shape, as each medium needs it."""

    #: As it is stored, and in JSON.
    word: str
    name: Words
    #: One cell of a terminal, and the same for a font that has only ASCII.
    glyph: str
    ascii: str
    #: An SVG path to fill, in a box of 100 by 100.
    path: str
    #: Six lines of seven, with spaces between the lines. `#` is set.
    dots: str


@dataclass(frozen=True)
class Badge:
    picture: Picture
    colour: Colour


COLOURS = (
    Colour("yellow", TextIn("colour", "yellow"), "#c79500", "#ffe14d", "bright_yellow"),
    Colour("red", TextIn("colour", "red"), "#d02626", "#ff7b72", "bright_red"),
    Colour("blue", TextIn("colour", "blue"), "#1f56c9", "#7aa7ff", "bright_blue"),
    Colour("green", TextIn("colour", "green"), "#1c7c3a", "#56d17c", "green"),
    Colour("orange", TextIn("colour", "orange"), "#e2620b", "#ffa552", "yellow"),
    Colour("purple", TextIn("colour", "purple"), "#7a35b8", "#c596ff", "magenta"),
    Colour("pink", TextIn("colour", "pink"), "#dd4a9b", "#ffa3d4", "bright_magenta"),
    Colour("sky", TextIn("colour", "light blue"), "#1c9bd8", "#9be3ff", "bright_cyan"),
    Colour("brown", TextIn("colour", "brown"), "#7d4a21", "#cf9f72", "red"),
    Colour("lime", TextIn("colour", "lime"), "#6fa80a", "#c2f261", "bright_green"),
    Colour("teal", TextIn("colour", "turquoise"), "#0b8a87", "#45dcd0", "cyan"),
    Colour("grey", TextIn("colour", "grey"), "#5f6770", "#c9d1d9", "white"),
)
PICTURES = (
    Picture(
        "star",
        TextIn("picture", "Star"),
        glyph="★",
        ascii="*",
        path="M50 4 62 36 97 38 70 60 79 94 50 75 21 94 30 60 3 38 38 36Z",
        dots="...#... ..###.. ####### .#####. .##.##. .#...#.",
    ),
    Picture(
        "heart",
        TextIn("picture", "Heart"),
        glyph="♥",
        ascii="v",
        path="M50 93 11 51A25 25 0 1 1 50 21 25 25 0 1 1 89 51Z",
        dots=".##.##. ####### ####### .#####. ..###.. ...#...",
    ),
    Picture(
        "ball",
        TextIn("picture", "Ball"),
        glyph="●",
        ascii="o",
        path="M50 8a42 42 0 1 0 0 84 42 42 0 1 0 0-84Z",
        dots="..###.. .#####. ####### ####### .#####. ..###..",
    ),
    Picture(
        "clover",
        TextIn("picture", "Clover"),
        glyph="♣",
        ascii="&",
        path="M36 42a21 21 0 1 1 28 0 21 21 0 1 1-10 27L62 96H38L46 69"
        "A21 21 0 1 1 36 42Z",
        dots="..###.. ..###.. ##.#.## ####### ##.#.## ..###..",
    ),
    Picture(
        "sun",
        TextIn("picture", "Sun"),
        glyph="☼",
        ascii="@",
        path="M50 26a24 24 0 1 0 0 48 24 24 0 1 0 0-48ZM50 1 58 20H42ZM50 99 42 80H58Z"
        "M1 50 20 42V58ZM99 50 80 58V42ZM15 15 34 23 23 34ZM85 15 77 34 66 23Z"
        "M15 85 23 66 34 77ZM85 85 66 77 77 66Z",
        dots="#..#..# ..###.. ####### ..###.. .#.#.#. #..#..#",
    ),
    Picture(
        "moon",
        TextIn("picture", "Moon"),
        glyph="☾",
        ascii="(",
        path="M66 7A45 45 0 1 0 90 76 38 38 0 0 1 66 7Z",
        dots="..####. .##.... ###.... ###.... .###..# ..####.",
    ),
    Picture(
        "flower",
        TextIn("picture", "Flower"),
        glyph="✿",
        ascii="%",
        path="M35 31a17 17 0 1 1 30 0 17 17 0 1 1 9 28 17 17 0 1 1-24 18"
        " 17 17 0 1 1-24-18 17 17 0 1 1 9-28ZM50 41a11 11 0 1 0 0 22 11 11 0 1 0 0-22Z",
        dots="..###.. ##.#.## ###.### ..#.#.. .##.##. .##.##.",
    ),
    Picture(
        "diamond",
        TextIn("picture", "Diamond"),
        glyph="◆",
        ascii="$",
        path="M50 3 90 50 50 97 10 50Z",
        dots="...#... ..###.. .#####. .#####. ..###.. ...#...",
    ),
    Picture(
        "house",
        TextIn("picture", "House"),
        glyph="⌂",
        ascii="n",
        path="M50 6 97 50H84V92H60V64H40V92H16V50H3Z",
        dots="...#... ..###.. ####### .#####. .##.##. .##.##.",
    ),
    Picture(
        "triangle",
        TextIn("picture", "Triangle"),
        glyph="▲",
        ascii="^",
        path="M50 10 97 90H3Z",
        dots="...#... ..###.. ..###.. .#####. .#####. #######",
    ),
    Picture(
        "note",
        TextIn("picture", "Note"),
        glyph="♪",
        ascii="d",
        path="M46 4H56Q58 18 74 25T82 58Q78 40 56 36V76a20 19 0 1 1-10-16Z",
        dots="...##.. ...###. ...#.## ...#... .###... .###...",
    ),
    Picture(
        "umbrella",
        TextIn("picture", "Umbrella"),
        glyph="☂",
        ascii="T",
        path="M4 52A46 46 0 0 1 96 52H55V80a16 16 0 0 1-32 0h10a6 6 0 0 0 12 0V52Z",
        dots="..###.. .#####. ####### ...#... .#.#... .###...",
    ),
)
#: Every pair. The first twelve share no picture and no colour, nor do the next twelve.
BADGES = tuple(
    Badge(picture, COLOURS[(place + shift) % len(COLOURS)])
    for shift in range(len(COLOURS))
    for place, picture in enumerate(PICTURES)
)
#: It looks like a missing picture, so it is not given out. Whoever has it keeps it.
SQUARE = Picture(
    "square",
    TextIn("picture", "Square"),
    glyph="■",
    ascii="#",
    path="M12 12H88V88H12Z",
    dots="....... .#####. .#####. .#####. .#####. .#####.",
)
