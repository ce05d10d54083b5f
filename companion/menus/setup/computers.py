"""Choosing a computer for a seat: its level, and if wanted its name and picture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count

from companion.engine.errors import Refused
from companion.engine.levels import Level
from companion.engine.names import find_name
from companion.language.text import Name, Text, TextIn, Words
from companion.menus.entry.ask_name import new_name
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.menus.settings.profiles import ProfilePage
from companion.menus.setup.players import known_computers, names_in_use
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, Meet, MoveCursor, Several
from companion.state.table_state import TableState

SEAT_A_COMPUTER = Text("Seat a computer")
NEEDS_A_MAT = Text("It needs a mat with numbered places.")
LEVELS = {
    Level.EASY: TextIn("level", "easy"),
    Level.NORMAL: TextIn("level", "normal"),
    Level.STRONG: TextIn("level", "strong"),
}
NAMES = (
    TextIn("a computer's name", "Robo"),
    TextIn("a computer's name", "Beep"),
    TextIn("a computer's name", "Chip"),
    TextIn("a computer's name", "Pixel"),
)


@dataclass(frozen=True)
class NewComputer(Page):
    """Choosing a level seats it."""

    name: str
    #: Carried out once this page has closed.
    seat: Callable[[str, Level], Command]
    #: Why the page came up, if nobody asked for it.
    why: Words = ""

    def opening(self, table: TableState) -> Command:
        level = known_computers(table).get(self.name, Level.NORMAL)
        return MoveCursor(list(Level).index(level))

    def menu(self, table: TableState) -> Menu:
        question = Text("How well shall {player} play?", player=Name(self.name))
        return Menu(SEAT_A_COMPUTER, question, (self.why or NEEDS_A_MAT,))

    def entries(self, table: TableState) -> list[Entry]:
        levels = [
            Entry(with_level(self.name, level), partial(self._seat_at, level))
            for level in Level
        ]
        rename = new_name(table, SEAT_A_COMPUTER, partial(self._called, table))
        picture = Several(Meet((self.name,)), Open(ProfilePage(self.name)))
        return [
            *levels,
            replace(rename, label=Text("Another name")),
            Entry(Text("Its picture and colour"), picture),
            BACK,
        ]

    def _seat_at(self, level: Level) -> Command:
        return Several(Close(), self.seat(self.name, level))

    def _called(self, table: TableState, name: str) -> Command:
        if person := find_name(name, _people(table)):
            raise Refused(
                Text(
                    "{player} is a person's name here. Choose another.",
                    player=Name(person),
                )
            )
        return Swap(replace(self, name=name))


def new_computer(
    table: TableState,
    seated: Sequence[str],
    seat: Callable[[str, Level], Command],
    why: Words = "",
) -> Command:
    return Open(NewComputer(_free_name(table, seated), seat, why))


def with_level(name: str, level: Level | None) -> Words:
    if level is None:
        return Name(name)
    return Text("{player} ({level})", player=Name(name), level=LEVELS[level])


def _free_name(table: TableState, seated: Sequence[str]) -> str:
    """One that has played lately, or else a new one. It is put into words now."""
    usual = [table.language.say(name) for name in NAMES]
    taken = [*seated, *_people(table)]
    for name in (*known_computers(table), *usual):
        if not find_name(name, taken):
            return name
    numbered = (f"{usual[0]} {number}" for number in count(2))
    return next(name for name in numbered if not find_name(name, taken))


def _people(table: TableState) -> list[str]:
    computers = list(known_computers(table))
    return [name for name in names_in_use(table) if not find_name(name, computers)]
