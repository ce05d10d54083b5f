"""The words that only 6 nimmt! has."""

from companion.engine.faces import TEAL, Face
from companion.engine.inputs import Call
from companion.language.text import Text, TextIn

_PILES = Face(
    TEAL,
    Text("Score the round from the cards that each player took."),
    "M50 12 88 32 50 52 12 32ZM12 51 50 71 88 51M12 70 50 90 88 70",
)
_CHECK = Face(
    TEAL,
    Text("Tap the last card of each row, to see if the table agrees."),
    "M42 14a28 28 0 1 0 .1 0M63 63 86 86",
)


class NimmtCall(Call):
    """Ways to compare the real table with the companion's, and to wait for a deal."""

    #: A count in which a player with no pile scores 0.
    PILES = "piles", Text("Piles"), _PILES
    #: A count in which a pile that nobody opens stays as it was.
    RECOUNT = "recount"
    CHECK = "check", TextIn("a card: check the rows", "Check"), _CHECK
    #: The first round waits for Confirm, as the later ones do.
    SHUFFLE = "shuffle"
