"""The one way to enter a number."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Input, Player
from companion.engine.notation import split_words
from companion.games.decks import DECKS
from companion.language.text import Text, TextIn, Words
from companion.menus.entry.keypad import Cap, Caps, KeypadPage
from companion.menus.page import Page
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, Several
from companion.state.table_state import TableState

MINUS = Cap("-", TextIn("key", "minus"))
_DIGITS = [tuple(map(Cap, line)) for line in ("123", "456", "789", "0")]
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


@dataclass(frozen=True, kw_only=True)
class AskNumber(KeypadPage):
    """Two presses give a digit. A card that shows a number is that whole number."""

    allowed: range
    #: Carried out once this page has closed.
    then: Callable[[int], Command]
    #: The present value, which Done keeps. The first digit replaces it.
    start: int | None = 0
    #: The page below, if that should get name cards and lines of several numbers.
    part_of: Page | None = None

    def menu(self, table: TableState) -> Menu:
        how = Text("Two row cards or buttons make a digit. Or tap a numbered card.")
        return self.keypad_menu(how, ask=Text("A number"))

    def lines(self) -> Sequence[Caps]:
        if self.allowed.start < 0:
            return [*_DIGITS[:-1], (*_DIGITS[-1], MINUS)]
        return _DIGITS

    def shown(self) -> str:
        if self.entered or self.start is None:
            return self.entered
        return str(self.start)

    def after(self, cap: Cap) -> Self:
        is_negative = self.entered.startswith(MINUS.letter)
        digits = self.entered.removeprefix(MINUS.letter)
        if cap == MINUS:
            is_negative = not is_negative
        else:
            digits = str(int(digits + cap.letter))
        if digits and int(digits) > max(self.allowed[-1], -self.allowed[0]):
            raise Refused(self._out_of_range())
        return replace(self, entered=MINUS.letter * is_negative + digits)

    def done(self, table: TableState) -> Command:
        if not self.shown():
            raise Refused(self._out_of_range())
        if self.entered == MINUS.letter:
            raise Refused(Text("A minus alone is no number. Add a digit."))
        return self.give(int(self.shown()))

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if self.part_of and isinstance(given.action, Player):
            return _after_closing(self.part_of.on_input(table, given))
        if (number := _number_on(table, given)) is not None:
            return self._give_signed(number)
        return super().on_input(table, given)

    def on_text(self, table: TableState, line: str) -> Command | None:
        words = split_words(line)
        if len(words) == 1 and _WHOLE_NUMBER.fullmatch(words[0]):
            return self.give(int(words[0]))
        if self.part_of:
            return _after_closing(self.part_of.on_text(table, line))
        return None

    def _give_signed(self, number: int) -> Command:
        return self.give(-number if self.entered == MINUS.letter else number)

    def give(self, number: int) -> Command:
        if number not in self.allowed:
            raise Refused(self._out_of_range())
        return Several(Close(), self.then(number))

    def _out_of_range(self) -> Words:
        return Text(
            "Enter a number from {least} to {most}. Undo deletes a digit.",
            least=self.allowed[0],
            most=self.allowed[-1],
        )


def _number_on(table: TableState, given: Input) -> int | None:
    """A numbered card of any deck gives its number, unless that is a secret."""
    if given.origin.uid:
        cards = [
            (DECKS[tag.deck], tag.word) for tag in table.tags.with_uid(given.origin.uid)
        ]
    elif table.game and isinstance(given.action, Card):
        cards = [(DECKS[table.match.setup.game.name], given.action.face)]
    else:
        return None
    open_words = (word for deck, word in cards if not deck.is_secret(word))
    return next((int(word) for word in open_words if word.isdecimal()), None)


def _after_closing(command: Command | None) -> Command | None:
    return Several(Close(), command) if command else None
