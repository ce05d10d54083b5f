"""The words that only 6 nimmt! has."""

from companion.engine.inputs import Call
from companion.language.text import Text, TextIn


class NimmtCall(Call):
    """Ways to compare the real table with the companion's, and to wait for a deal."""

    #: A count in which a player with no pile scores 0.
    PILES = "piles", Text("Piles")
    #: A count in which a pile that nobody opens stays as it was.
    RECOUNT = "recount"
    CHECK = "check", TextIn("a card: check the rows", "Check")
    #: The first round waits for Confirm, as the later ones do.
    SHUFFLE = "shuffle"
