"""What each printed control card shows. A game's own calls bring their faces."""

from companion.engine.faces import AMBER, BLUE, GREEN, GREY, PURPLE, RED, TEAL, Face
from companion.engine.inputs import ROWS, Call
from companion.engine.notation import parse, spell
from companion.language.text import Text

#: By the card's word.
_SHARED = {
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


def face_of(word: str) -> Face:
    action = parse(word)
    return action.face if isinstance(action, Call) else _SHARED[word]
