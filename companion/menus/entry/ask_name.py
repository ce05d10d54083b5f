"""The one way to enter a name."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.engine.inputs import Player
from companion.engine.names import clean_name
from companion.engine.notation import parse, tidy
from companion.language.text import Text, Words
from companion.menus.entry.alphabets import (
    ALPHABETS,
    Alphabet,
    first_alphabet,
    spelt_on,
)
from companion.menus.entry.keypad import Cap, Caps, KeypadPage
from companion.menus.page import Entry, Open, Swap
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, Several
from companion.state.table_state import TableState


@dataclass(frozen=True, kw_only=True)
class AskName(KeypadPage):
    """At most three presses give a letter."""

    alphabet: Alphabet
    #: Carried out once this page has closed. If it refuses, the page stays.
    then: Callable[[str], Command]

    def menu(self, table: TableState) -> Menu:
        how = Text("Row cards or buttons narrow the letters down. Undo deletes one.")
        return self.keypad_menu(how, ask=Text("A name"))

    def lines(self) -> Sequence[Caps]:
        return self.alphabet.lines

    def after(self, cap: Cap) -> Self:
        entered = spelt_on(self.entered, cap)
        if entered:
            clean_name(entered)  # refuses a letter too many now, and not at Done
        return replace(self, entered=entered)

    def other_entries(self) -> list[Entry]:
        following = ALPHABETS[(ALPHABETS.index(self.alphabet) + 1) % len(ALPHABETS)]
        label = Text("Change to: {alphabet}", alphabet=following.name)
        changed = replace(self, alphabet=following, narrowed=())
        return [Entry(label, lambda: self._changing_to(changed))]

    def done(self, table: TableState) -> Command:
        return self._give(self.entered)

    def on_text(self, table: TableState, line: str) -> Command | None:
        name = typed_name(line)
        return None if name is None else self._give(name)

    def _changing_to(self, page: Self) -> Command:
        # The arrow stays, so that Confirm goes on to the alphabet after that.
        return self.becoming(page) if self.narrowed else Swap(page)

    def _give(self, name: str) -> Command:
        return Several(Close(), self.then(clean_name(name)))


def typed_name(line: str) -> str | None:
    """None for a digit, which chooses an item."""
    if tidy(line).isdigit():
        return None
    typed = parse(tidy(line))
    return typed.name if isinstance(typed, Player) else line


def new_name(table: TableState, title: Words, then: Callable[[str], Command]) -> Entry:
    """The item that asks for a name that no list has."""
    page = AskName(
        title=title,
        question=Text("What is the name?"),
        alphabet=first_alphabet(table.language),
        then=then,
    )
    return Entry(Text("A new name"), Open(page))
