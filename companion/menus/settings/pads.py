"""Binding a pad to each seat: in turn, everyone lays any card on their mat."""

from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Input
from companion.games.registry import GAMES
from companion.language.text import Name, Plural, Text, Words
from companion.menus.navigation import steers
from companion.menus.page import Entry, Page, Swap
from companion.scene.menu import Menu, Progress
from companion.state.commands import Close, CloseAll, Command, Say, Several, UseReaders
from companion.state.table_state import TableState

MOST_SEATS = max(game.seats[-1] for game in GAMES.values())
NO_PAD = ""


@dataclass(frozen=True)
class BindPads(Page):
    """Nothing changes until the last seat, or Done. No card is ever named."""

    #: A reader for each seat so far, or `NO_PAD`.
    bound: tuple[str, ...] = ()

    def check(self, table: TableState) -> None:
        if not table.readers:
            raise Refused(Text("Add the pads under Readers first."))

    def menu(self, table: TableState) -> Menu:
        ask = Text("{player}, lay any card on your mat", player=self._next(table))
        so_far = [
            Text("{player}: {reader}", player=_sitter(table, seat), reader=reader)
            for seat, reader in enumerate(self.bound, start=1)
            if reader
        ]
        how = Text("A reader under nobody's mat stays the table's reader.")
        progress = Progress(len(self.bound), _seats(table))
        return Menu(Text("Seat pads"), ask, (*so_far[-3:], how), progress=progress)

    def entries(self, table: TableState) -> list[Entry]:
        skip = Text("{player} has no pad", player=self._next(table))
        return [
            Entry(skip, lambda: self._with(table, NO_PAD)),
            Entry(Text("Done: the other seats have none"), lambda: self._save(table)),
            Entry(Text("Cancel"), Close()),
        ]

    def back(self) -> Command:
        return Swap(replace(self, bound=self.bound[:-1])) if self.bound else Close()

    def on_input(self, table: TableState, given: Input) -> Command | None:
        """None for a control card, which works this page as any other."""
        origin = given.origin
        if not origin.reader or steers(given.action):
            return None
        if origin.reader in self.bound:
            raise Refused(
                Text(
                    "That is the mat of {owner}. {player}, use your own.",
                    owner=_sitter(table, self.bound.index(origin.reader) + 1),
                    player=self._next(table),
                )
            )
        return self._with(table, origin.reader)

    def _next(self, table: TableState) -> Words:
        return _sitter(table, len(self.bound) + 1)

    def _with(self, table: TableState, reader: str) -> Command:
        page = replace(self, bound=(*self.bound, reader))
        is_any_free = any(each.name not in page.bound for each in table.readers)
        if is_any_free and len(page.bound) < _seats(table):
            return Swap(page)
        return page._save(table)

    def _save(self, table: TableState) -> Command:
        # A pad of a seat that is empty today stays that seat's.
        later = table.pad_specs[_seats(table) :]
        is_whole = len(self.bound) == _seats(table)
        kept = [NO_PAD if spec in self.bound else spec for spec in later if is_whole]
        pads = [*self.bound, *kept]
        while pads and not pads[-1]:
            pads.pop()
        others = [reader.name for reader in table.readers if reader.name not in pads]
        done = Plural(
            "{count} seat has a pad. Take the card off again.",
            "{count} seats have pads. Take the cards off again.",
            sum(map(bool, self.bound)),
        )
        close = CloseAll() if table.unfinished else Close()
        return Several(UseReaders(tuple(others), tuple(pads)), close, Say(done))


def _seats(table: TableState) -> int:
    return len(table.match.seated) if table.unfinished else MOST_SEATS


def _sitter(table: TableState, seat: int) -> Words:
    if table.unfinished:
        return Name(table.match.seated[seat - 1])
    return Text("Seat {seat}", seat=seat)
