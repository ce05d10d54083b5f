"""What is said at a table of Inchiki ha Nashi."""

from companion.engine.faces import GREEN, RED, Face
from companion.engine.inputs import Call, Control
from companion.language.text import Text, TextIn

_CHEAT = Face(
    RED,
    Text("I do not believe you!"),
    "M22 22 78 78M78 22 22 78",
)
_HONEST = Face(
    GREEN,
    Text("I believe you."),
    "M50 16a34 34 0 1 0 .1 0M38 42v1M62 42v1M36 60q14 13 28 0",
)
_WIN = Face(
    GREEN,
    Text("Those were my last cards!"),
    "M20 78 12 28 34 48 50 18 66 48 88 28 80 78Z",
)


class InchikiCall(Call):
    """The judge's two calls, and going out."""

    CHEAT = "cheat", Text("Cheating"), _CHEAT, Control.PREVIOUS
    HONEST = "honest", Text("No cheating"), _HONEST, Control.CONFIRM
    WIN = "win", TextIn("a card: my last cards are down", "Win"), _WIN
