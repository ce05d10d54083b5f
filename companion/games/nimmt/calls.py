"""The control cards that only 6 nimmt! has."""

from companion.engine.inputs import Call
from companion.language.text import Text, TextIn


class NimmtCall(Call):
    """Ways to compare the real table with the companion's."""

    PILES = "piles", Text("Piles")
    CHECK = "check", TextIn("a card: check the rows", "Check")
