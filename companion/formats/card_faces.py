"""What each printed control card shows. The drawings are lines, in a box of 100."""

from dataclasses import dataclass

from companion.engine.inputs import ROWS
from companion.engine.notation import spell
from companion.language.text import Text, Words

GREEN, BLUE, AMBER, RED = "#1e7d4b", "#2f5d7c", "#b5651d", "#c0392b"
PURPLE, TEAL, GREY = "#8347ad", "#0b7f7c", "#444444"


@dataclass(frozen=True)
class Face:
    """What is printed under a card's title."""

    colour: str
    meaning: Words
    drawing: str = ""
    #: Printed large, in place of a drawing.
    numeral: int | None = None
    #: White on its colour, to be told from its like at a glance.
    is_solid: bool = False


#: By the card's word.
FACES = {
    "confirm": Face(
        GREEN,
        Text("Yes. In a menu: choose what the arrow points at."),
        "M18 54 42 78 84 24",
    ),
    "pass": Face(
        BLUE, Text("Pass and draw one. In a menu: next."), "M14 50H84M58 24 84 50 58 76"
    ),
    "undo": Face(
        AMBER,
        Text("Take back the last tap. In a menu: back."),
        "M36 16 14 38 36 60M14 38H62a22 22 0 0 1 0 44H44",
        is_solid=True,
    ),
    **{
        spell(row): Face(
            BLUE,
            Text("Take row {row}. In a menu: choice {row}.", row=row.number),
            numeral=row.number,
        )
        for row in ROWS
    },
    "cheat": Face(
        RED,
        Text("I do not believe you!"),
        "M22 22 78 78M78 22 22 78",
    ),
    "honest": Face(
        GREEN,
        Text("I believe you."),
        "M50 16a34 34 0 1 0 .1 0M38 42v1M62 42v1M36 60q14 13 28 0",
    ),
    "menu": Face(
        GREY,
        Text("Open or close the menu. It leads to a new game."),
        "M18 26H82M18 50H82M18 74H82",
        is_solid=True,
    ),
    "newgame": Face(
        PURPLE, Text("Choose a game and seat the players."), "M50 16V84M16 50H84"
    ),
    "rematch": Face(
        PURPLE,
        Text("The same game, with the same players."),
        "M16 34H82L66 18M84 66H18L34 82",
    ),
    "redo": Face(
        TEAL,
        Text("Take back an undo."),
        "M16 24 42 50 16 76M46 24 72 50 46 76M86 24V76",
    ),
    "mend": Face(
        AMBER, Text("Put an earlier tap right."), "M18 82 24 58 66 16 84 34 42 76Z"
    ),
    "shutdown": Face(
        RED,
        Text("Tap twice, then wait before unplugging."),
        "M50 12V48M30 28a32 32 0 1 0 40 0",
    ),
    "win": Face(
        GREEN,
        Text("Those were my last cards!"),
        "M20 78 12 28 34 48 50 18 66 48 88 28 80 78Z",
    ),
    "again": Face(
        AMBER,
        Text("Take back this trick or turn, and tap it again."),
        "M22 36a32 32 0 1 1-3 24M18 14V38H42",
    ),
    "redeal": Face(
        RED,
        Text("Take back this round, and deal it again. Then Confirm."),
        "M10 28H28L62 72H88L76 60M88 72 76 84M10 72H28L62 28H88L76 16M88 28 76 40",
    ),
    "piles": Face(
        TEAL,
        Text("Score the round from the cards that each player took."),
        "M50 12 88 32 50 52 12 32ZM12 51 50 71 88 51M12 70 50 90 88 70",
    ),
    "check": Face(
        TEAL,
        Text("Tap the last card of each row, to see if the table agrees."),
        "M42 14a28 28 0 1 0 .1 0M63 63 86 86",
    ),
    "repeat": Face(
        GREY,
        Text("Hear the last words again."),
        "M12 38H28L50 18V82L28 62H12ZM64 36q12 14 0 28M76 22q24 28 0 56",
    ),
    "scores": Face(
        GREY, Text("Hear the scores."), "M10 84V50H37V22H63V62H90V84ZM37 50V84M63 62V84"
    ),
    "rows": Face(
        GREY,
        Text("Hear the rows, or the hands."),
        "M6 10H26V42H6ZM40 10H60V42H40ZM74 10H94V42H74ZM6 58H26V90H6ZM40 58H60V90H40Z",
    ),
    "turn": Face(
        GREY,
        Text("Hear whose turn it is."),
        "M50 14a17 17 0 1 0 .1 0M18 86a32 26 0 0 1 64 0",
    ),
}
