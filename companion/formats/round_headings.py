"""The heading of a round's column, in every table of scores."""

from companion.language.text import Text, Words

ENTERED_NOTE = Text("* entered by hand")


def round_heading(number: int, entered: bool) -> Words:
    if entered:
        return Text("R{round}*", round=number)
    return Text("R{round}", round=number)
