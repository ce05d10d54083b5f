"""Entering a number for each player: a round's totals, or a game's own counts."""

import re
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import TOTALS, Counts, Input, Player
from companion.engine.names import find_name
from companion.engine.notation import parse, tidy
from companion.language.text import Name, Text, Words
from companion.menus.entry.ask_number import AskNumber
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import (
    Close,
    Command,
    MoveCursor,
    Open,
    Play,
    Say,
    Several,
    Swap,
)
from companion.state.table_state import TableState

LARGEST = 9999


@dataclass(frozen=True)
class EnterCounts(Page):
    """Asks for each number that it lacks, then shows them all to accept or change."""

    title: Words
    #: The word before the numbers.
    of: str
    #: What is known so far, in seat order.
    start: tuple[int | None, ...] = ()

    def check(self, table: TableState) -> None:
        if table.match.round.face_down:
            raise Refused(
                Text("Cards are face down. Make the call or undo them first.")
            )

    def opening(self, table: TableState) -> Command | None:
        return self._ask_next(table)

    def menu(self, table: TableState) -> Menu:
        how = Text(
            "Round {round}. To change a number, choose it or tap the name card.",
            round=table.match.round_number,
        )
        ask = Text("Numbers, with spaces between")
        return Menu(self.title, Text("Is this right?"), (how,), ask=ask)

    def entries(self, table: TableState) -> list[Entry]:
        players = [
            Entry(_label(name, number), partial(self._ask, table, name))
            for name, number in self._numbers(table).items()
        ]
        accept = Entry(Text("Yes, use these numbers"), partial(self._accept, table))
        return [accept, *players, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not isinstance(action, Player):
            return None
        if name := find_name(action.name, table.match.seated):
            return self._ask(table, name)
        raise Refused(Text("{player} is not playing.", player=Name(action.name)))

    def on_text(self, table: TableState, line: str) -> Command | None:
        numbers = [tidy(each) for each in re.findall(r"[^\s,;/，、]+", line)]
        if len(numbers) < 2 or not re.match(r"[-+]?[0-9]", numbers[0]):
            return None
        return Play(parse(f"{self.of}={'/'.join(numbers)}"))

    def _numbers(self, table: TableState) -> dict[str, int | None]:
        seated = table.match.seated
        return dict.fromkeys(seated) | dict(zip(seated, self.start, strict=False))

    def _ask_next(self, table: TableState) -> Command | None:
        numbers = self._numbers(table)
        lacking = [name for name, number in numbers.items() if number is None]
        return self._ask(table, lacking[0]) if lacking else None

    def _ask(self, table: TableState, name: str) -> Command:
        is_signed = self.of == TOTALS and table.match.setup.game.has_negative_scores
        least = -LARGEST if is_signed else 0
        page = AskNumber(
            title=self.title,
            question=Text("How many for {player}?", player=Name(name)),
            allowed=range(least, LARGEST + 1),
            then=partial(self._note, table, name),
            start=self._numbers(table)[name] or 0,
            part_of=self,
            leaving=Close() if self.start else Several(Close(), Close()),
        )
        return Open(page)

    def _note(self, table: TableState, name: str, number: int) -> Command:
        numbers = self._numbers(table) | {name: number}
        page = replace(self, start=tuple(numbers.values()))
        onward = page._ask_next(table) or Several()
        return Several(Swap(page), MoveCursor(0), onward, Say(_label(name, number)))

    def _accept(self, table: TableState) -> Command:
        numbers = [each for each in self._numbers(table).values() if each is not None]
        return self._ask_next(table) or Play(Counts(self.of, tuple(numbers)))


def _label(name: str, number: int | None) -> Words:
    if number is None:
        return Text("{player}: not entered yet", player=Name(name))
    return Text("{player}: {number}", player=Name(name), number=number)
