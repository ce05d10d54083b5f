"""How a table of scores names its rounds, and those that were entered by hand."""

from collections.abc import Iterable

from companion.language.text import Text, Words, with_commas

ENTERED_NOTE = Text("* entered by hand")


def round_in_full(number: int, _entered: bool = False) -> Text:
    return Text("Round {round}", round=number)


def entered_in_full(entered: Iterable[bool]) -> tuple[Text, ...]:
    """The note that goes with `round_in_full`, if any round needs it."""
    rounds = [round_in_full(n) for n, by_hand in enumerate(entered, start=1) if by_hand]
    if not rounds:
        return ()
    return (Text("Entered by hand: {rounds}", rounds=with_commas(rounds)),)


def round_heading(number: int, entered: bool) -> Words:
    """Short, for a shell's narrow lines. `ENTERED_NOTE` explains it."""
    if entered:
        return Text("R{round}*", round=number)
    return Text("R{round}", round=number)
