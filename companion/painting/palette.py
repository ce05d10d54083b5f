"""Every colour, in full and as the nearest of the Linux console's."""

from dataclasses import dataclass
from functools import cache

from rich.style import Style

from companion.scene.badges import Badge


@dataclass(frozen=True)
class Paint:
    full: str
    #: One of the eight, by its name in Rich.
    console: str


@dataclass(frozen=True, eq=False)
class Ink:
    """A colour on a background. Make it with `ink`, so that equal ones are the same."""

    fore: Paint
    back: Paint
    bold: bool

    def in_colour(self, fore: Paint) -> "Ink":
        return ink(fore, self.back, self.bold)


@cache
def ink(fore: Paint, back: Paint, bold: bool = True) -> Ink:
    return Ink(fore, back, bold)


@cache
def style_of(pen: Ink, console: bool) -> Style:
    if not console:
        return Style(color=pen.fore.full, bgcolor=pen.back.full, bold=pen.bold)
    # There, bold means bright, and would turn black into grey.
    bold = pen.bold and pen.fore.console != "black"
    return Style(color=pen.fore.console, bgcolor=pen.back.console, bold=bold)


def colour_of(badge: Badge) -> Paint:
    return Paint(badge.colour.light, badge.colour.console.removeprefix("bright_"))


CLOTH = Paint("#10261e", "black")
NIGHT = Paint("#071510", "blue")
CHALK = Paint("#e8efe9", "white")
WHITE = Paint("#ffffff", "white")
BLACK = Paint("#15130c", "black")
SAGE = Paint("#9dbbac", "cyan")
MOSS = Paint("#456d5d", "blue")
YELLOW = Paint("#ffd166", "yellow")
ORANGE = Paint("#f7b955", "yellow")
RED = Paint("#c0392b", "red")
CORAL = Paint("#ff8f80", "red")
GREEN = Paint("#6fdc9b", "green")
BLUE = Paint("#2f5d7c", "blue")
LIGHT_BLUE = Paint("#9ad4f5", "cyan")
PURPLE = Paint("#8347ad", "magenta")
IVORY = Paint("#f6f1e3", "white")

# Writing on the table
FELT = ink(CHALK, CLOTH, bold=False)
STRONG = ink(WHITE, CLOTH)
DIM = ink(SAGE, CLOTH, bold=False)
FAINT = ink(MOSS, CLOTH, bold=False)
GOLD = ink(YELLOW, CLOTH)
DANGER = ink(CORAL, CLOTH)
SAFE = ink(GREEN, CLOTH, bold=False)

# Bands and cards
BAR = ink(CHALK, NIGHT, bold=False)
PROMPT = ink(BLACK, Paint(YELLOW.full, "white"))
CHOSEN = ink(BLACK, Paint(YELLOW.full, "cyan"))
GOOD = ink(BLACK, GREEN)
BAD = ink(WHITE, RED)
SLY = ink(WHITE, PURPLE)
PAPER = ink(BLACK, IVORY)
SKY = ink(BLACK, LIGHT_BLUE)
AMBER = ink(BLACK, ORANGE)
CARD_BACK = ink(LIGHT_BLUE, BLUE, bold=False)
HUSH = ink(WHITE, Paint(NIGHT.full, "black"))


def stylesheet_colours(console: bool) -> dict[str, str]:
    """The variables of `dashboard.tcss`."""
    colours = {
        "cloth": CLOTH,
        "night": NIGHT,
        "chalk": CHALK,
        "sage": SAGE,
        "ebony": BLACK,
        "key": BLUE,
        "chosen": CHOSEN.back,
    }
    return {name: css_colour(colour, console) for name, colour in colours.items()}


def css_colour(colour: Paint, console: bool) -> str:
    return f"ansi_{colour.console}" if console else colour.full
