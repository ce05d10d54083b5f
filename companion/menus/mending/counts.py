"""Entering a number for each player: a round's totals, or a game's own counts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest
from typing import Self

from companion.engine.errors import Refused
from companion.engine.inputs import Counts, Input, Player
from companion.engine.notation import parse, tidy
from companion.engine.seats import known_name
from companion.language.text import Name, Text, Words, with_commas
from companion.mending.inquiry import NumbersWanted
from companion.menus.entry.ask_number import AskNumber
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, MoveCursor, Say, Several
from companion.state.table_state import TableState

LARGEST = 9999


@dataclass(frozen=True)
class EnterCounts(Page):
    """Asks for each number that it lacks, then shows them all to accept or change."""

    title: Words
    #: The word before the numbers.
    word: str
    #: None for a number that is still to be entered.
    numbers: Mapping[str, int | None]
    then: Callable[[Counts], Command]

    @classmethod
    def of(cls, wanted: NumbersWanted, then: Callable[[Counts], Command]) -> Self:
        numbers = dict(zip_longest(wanted.players, wanted.known.numbers))
        return cls(wanted.title, wanted.known.of, numbers, then)

    def check(self, table: TableState) -> None:
        if table.match.round.face_down:
            raise Refused(
                Text("Cards are face down. Make the call or undo them first.")
            )

    def opening(self, table: TableState) -> Command | None:
        return self._ask_next(table)

    def menu(self, table: TableState) -> Menu:
        so_far = with_commas(_label(*each) for each in self.numbers.items())
        how = Text("To change a number, choose it or tap the name card.")
        ask = Text("Numbers, with spaces between")
        return Menu(self.title, Text("Is this right?"), (so_far, how), ask=ask)

    def entries(self, table: TableState) -> list[Entry]:
        players = [
            Entry(_label(name, number), partial(self._ask, table, name))
            for name, number in self.numbers.items()
        ]
        accept = Entry(Text("Yes, use these numbers"), partial(self._accept, table))
        return [accept, *players, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        match given.action:
            case Player(name):
                return self._ask(table, known_name(name, tuple(self.numbers)))
            case Counts(numbers=numbers):
                return self.then(Counts(self.word, numbers))
            case _:
                return None

    def on_text(self, table: TableState, line: str) -> Command | None:
        numbers = [tidy(each) for each in re.findall(r"[^\s,;/，、]+", line)]
        if len(numbers) < 2 or not re.match(r"[-+]?[0-9]", numbers[0]):
            return None
        return self.on_input(table, Input(parse(f"{self.word}={'/'.join(numbers)}")))

    def _ask_next(self, table: TableState) -> Command | None:
        lacking = [name for name, number in self.numbers.items() if number is None]
        return self._ask(table, lacking[0]) if lacking else None

    def _ask(self, table: TableState, name: str) -> Command:
        game = table.match.setup.game
        is_signed = game.has_negative_scores and self.word not in game.counts
        has_begun = any(number is not None for number in self.numbers.values())
        page = AskNumber(
            title=self.title,
            question=Text("How many for {player}?", player=Name(name)),
            allowed=range(-LARGEST if is_signed else 0, LARGEST + 1),
            then=partial(self._note, table, name),
            start=self.numbers[name] or 0,
            part_of=self,
            leaving=Close() if has_begun else Several(Close(), Close()),
        )
        return Open(page)

    def _note(self, table: TableState, name: str, number: int) -> Command:
        page = replace(self, numbers={**self.numbers, name: number})
        onward = page._ask_next(table) or Several()
        return Several(Swap(page), MoveCursor(0), onward, Say(_label(name, number)))

    def _accept(self, table: TableState) -> Command:
        numbers = [each for each in self.numbers.values() if each is not None]
        return self._ask_next(table) or self.then(Counts(self.word, tuple(numbers)))


def _label(name: str, number: int | None) -> Words:
    if number is None:
        return Text("{player}: not entered yet", player=Name(name))
    return Text("{player}: {number}", player=Name(name), number=number)
