"""Entering something key by key, with four row cards or buttons in place of keys."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil, sqrt
from typing import Self

from companion.engine.errors import Refused
from companion.engine.inputs import Input, Row
from companion.language.text import Text, Words, with_commas
from companion.menus.navigation import NO_SUCH_NUMBER
from companion.menus.page import FIRST_KEY, Entry, Page, Swap
from companion.scene.menu import GROUP, Key, Keypad, Menu
from companion.state.commands import Close, Command, MoveCursor, Say, Several
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Cap:
    """The top of a key."""

    letter: str
    #: For a sign, which a voice could not read.
    name: Words | None = None


Caps = tuple[Cap, ...]


@dataclass(frozen=True, kw_only=True)
class KeypadPage(Page):
    """The first row card picks a line of keys, and each further one a part of it.

    The arrow rests on Done, so Confirm ends the entry. Undo takes back one press.
    """

    title: Words
    question: Words
    #: Where Undo leads once nothing is entered.
    leaving: Command = field(default_factory=Close)
    entered: str = ""
    #: The keys still in question. Empty before a key's first press.
    narrowed: Caps = ()

    def lines(self) -> Sequence[Caps]:
        raise NotImplementedError

    def after(self, cap: Cap) -> Self:
        """This page with that key pressed, or raise `Refused`."""
        raise NotImplementedError

    def done(self, table: TableState) -> Command:
        raise NotImplementedError

    def other_entries(self) -> list[Entry]:
        return []

    def shown(self) -> str:
        return self.entered

    def keypad_menu(self, how: Words, ask: Words) -> Menu:
        numbers = {
            cap: number
            for number, part in enumerate(self._parts(), start=1)
            for cap in part
        }
        items = {cap: FIRST_KEY + place for place, cap in enumerate(self._caps())}
        lines = tuple(
            tuple(Key(cap.letter, items[cap], numbers.get(cap)) for cap in line)
            for line in self.lines()
        )
        keypad = Keypad(lines, self.shown(), choices=len(self._parts()))
        return Menu(self.title, self.question, (how,), ask=ask, keypad=keypad)

    def opening(self, table: TableState) -> Command:
        return self._arrow_to_done()

    def entries(self, table: TableState) -> list[Entry]:
        return [
            *(Entry(_label(part), partial(self._take, part)) for part in self._parts()),
            Entry(Text("Delete"), self._delete),
            *self.other_entries(),
            Entry(Text("Done"), partial(self.done, table)),
        ]

    def keys(self) -> list[Entry]:
        return [Entry(cap.letter, partial(self.pressed, cap)) for cap in self._caps()]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not isinstance(action, Row):
            return None
        parts = self._parts()
        if action.number > len(parts):
            raise Refused(NO_SUCH_NUMBER)
        return self._take(parts[action.number - 1])

    def back(self) -> Command:
        if self.narrowed:
            return self.becoming(self)
        return self._delete() if self.entered else self.leaving

    def pressed(self, cap: Cap) -> Command:
        page = self.after(cap)
        return Several(self.becoming(page), page._so_far())

    def becoming(self, page: Self) -> Command:
        """Show that page, with every key in question again."""
        page = replace(page, narrowed=())
        return Several(Swap(page), page._arrow_to_done())

    def _caps(self) -> list[Cap]:
        return [cap for line in self.lines() for cap in line]

    def _parts(self) -> Sequence[Caps]:
        caps = self.narrowed
        if not caps:
            return self.lines()
        size = 1 if len(caps) <= GROUP else ceil(sqrt(len(caps)))
        return [caps[start : start + size] for start in range(0, len(caps), size)]

    def _take(self, part: Caps) -> Command:
        if len(part) == 1:
            return self.pressed(part[0])
        return Several(Swap(replace(self, narrowed=part)), MoveCursor(0))

    def _delete(self) -> Command:
        page = replace(self, entered=self.entered[:-1])
        return Several(self.becoming(page), page._so_far())

    def _so_far(self) -> Command:
        if not self.shown():
            return Say(Text("Nothing is entered."))
        return Say(Text("So far: {entered}", entered=self.shown()))

    def _arrow_to_done(self) -> Command:
        delete = 1
        return MoveCursor(len(self._parts()) + delete + len(self.other_entries()))


def _label(part: Caps) -> Words:
    if len(part) > GROUP and not any(cap.name for cap in part):
        return Text("{first} to {last}", first=part[0].letter, last=part[-1].letter)
    return with_commas(cap.name or cap.letter for cap in part)
