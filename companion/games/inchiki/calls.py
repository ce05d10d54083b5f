"""What is said at a table of Inchiki ha Nashi."""

from companion.engine.inputs import Call, Control
from companion.language.text import Text, TextIn


class InchikiCall(Call):
    """The judge's two calls, and going out."""

    CHEAT = "cheat", Text("Cheating"), Control.PREVIOUS
    HONEST = "honest", Text("No cheating"), Control.CONFIRM
    WIN = "win", TextIn("a card: my last cards are down", "Win")
