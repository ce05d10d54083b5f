"""What is printed on a control card, for the shared ones and a game's own alike."""

from dataclasses import dataclass

from companion.language.text import Words

GREEN, BLUE, AMBER, RED = "#1e7d4b", "#2f5d7c", "#b5651d", "#c0392b"
PURPLE, TEAL, GREY = "#8347ad", "#0b7f7c", "#444444"


@dataclass(frozen=True)
class Face:
    """What is printed under a card's title."""

    colour: str
    meaning: Words
    #: An SVG path of lines, in a box of 100.
    drawing: str = ""
    #: Printed large, in place of a drawing.
    numeral: int | None = None
    #: White on its colour, to be told from its like at a glance.
    is_solid: bool = False


TITLE_ONLY = Face(BLUE, "")
