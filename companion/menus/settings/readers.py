"""The readers' page: their state, adding or removing one, and making them pads."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from companion.engine.errors import Refused
from companion.engine.inputs import Card, Input, OtherTag
from companion.language.text import Plural, Text, Words, sentences
from companion.menus.dialogs import Choose
from companion.menus.page import Entry, Open, Page
from companion.menus.settings.pads import NO_PAD, BindPads
from companion.scene.menu import Menu
from companion.scene.scene import ReaderState
from companion.state.commands import Close, Command, Say, Several, UseReaders
from companion.state.table_state import TableState

SERIAL_PORTS = Path("/dev/serial")
SERIAL_KINDS = ("pn532", "rdm6300", "lines")
NEED_NO_ADDRESS = ("rc522", "pcsc")

_ADD, _REMOVE = Text("Add a reader"), Text("Stop using a reader")
_NONE_YET = Text("No reader is set up yet.")
_TYPE_ONE = Text("A reader, such as {example}", example="pn532:/dev/serial0")


class Readers(Page):
    """A change here is saved in the settings, and takes effect at once."""

    def menu(self, table: TableState) -> Menu:
        advice = Text("Tap any tag to try it.") if table.readers else _NONE_YET
        return Menu(
            Text("Readers"),
            lines=(*map(_state_of, table.readers), advice),
            ask=_TYPE_ONE,
            shows_readers=True,
        )

    def entries(self, table: TableState) -> list[Entry]:
        return [
            Entry(_ADD, lambda: Open(_to_add(table))),
            Entry(Text("Give each seat its pad"), Open(BindPads())),
            Entry(Text("Make every pad a table's reader"), partial(_unbind, table)),
            Entry(_REMOVE, lambda: Open(_to_remove(table))),
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if not given.origin.uid or not isinstance(given.action, Card | OtherTag):
            return None
        return Say(Text("A tag was read."))

    def on_text(self, table: TableState, line: str) -> Command | None:
        spec = line.strip()
        if ":" in spec or spec.lower() in NEED_NO_ADDRESS:
            return _add(table, [spec])
        return None


class AddReader(Choose):
    """The readers that were plugged in when it opened. Any other can be typed."""

    def on_text(self, table: TableState, line: str) -> Command | None:
        adding = Readers().on_text(table, line)
        return Several(adding, Close()) if adding else None


def first_reader(table: TableState) -> Entry:
    def choose() -> Command:
        return Several(Open(Readers()), Open(_to_add(table)))

    return Entry(Text("Set up a reader"), choose)


def _state_of(reader: ReaderState) -> Words:
    name: Words = reader.name
    if reader.seat:
        name = Text("Seat {seat}, {reader}", seat=reader.seat, reader=name)
    match reader.state:
        case "starting":
            return Text("{reader}: starting.", reader=name)
        case "ready":
            return sentences(Text("{reader}: ready.", reader=name), reader.trouble)
        case "lost":
            return sentences(Text("{reader}: lost.", reader=name), reader.fault)


def _unbind(table: TableState) -> Command:
    if not table.pads:
        raise Refused(Text("No seat has a pad."))
    return _use([reader.name for reader in table.readers], ())


def _to_add(table: TableState) -> Page:
    menu = Menu(_ADD, lines=(Text("Choose your reader, or type it."),), ask=_TYPE_ONE)
    return AddReader(menu, _additions(table))


def _to_remove(table: TableState) -> Page:
    ready = [reader.name for reader in table.readers if reader.state == "ready"]
    removals = [
        Entry(
            Text("Stop using {reader}", reader=each.name),
            _then_close(_remove(table, each)),
        )
        for each in table.readers
        # The only reader that works may also be the only way to work this menu.
        if ready != [each.name]
    ]
    if not removals:
        raise Refused(Text("No reader can be spared. Add another first."))
    return Choose(Menu(_REMOVE), removals)


def _additions(table: TableState) -> list[Entry]:
    used = [reader.name for reader in table.readers]
    taken = {name.partition(":")[2].partition("@")[0] for name in used}
    free = [port for port in _ports() if port not in taken]
    specs = [spec for spec in NEED_NO_ADDRESS if spec not in used]
    specs += [f"{kind}:{port}" for port in free for kind in SERIAL_KINDS]
    singly = [
        Entry(Text("Use {reader}", reader=spec), _then_close(_add(table, [spec])))
        for spec in specs
    ]
    together = [
        Entry(
            Plural(
                "Use {count} USB port as {kind}",
                "Use all {count} USB ports as {kind}",
                len(free),
                kind=kind,
            ),
            _then_close(_add(table, [f"{kind}:{port}" for port in free])),
        )
        for kind in SERIAL_KINDS
    ]
    return [*together, *singly] if len(free) > 1 else singly


def _ports() -> list[str]:
    """Adapters of one make may share a `by-id` name. Their sockets tell them apart."""
    by_id = sorted(SERIAL_PORTS.glob("by-id/*"))
    by_socket = {
        link.resolve(): link for link in sorted(SERIAL_PORTS.glob("by-path/*"))
    }
    ports = by_id if len(by_id) >= len(by_socket) else by_socket.values()
    return [str(port) for port in ports]


def _table_readers(table: TableState) -> list[str]:
    return [reader.name for reader in table.readers if not reader.seat]


def _add(table: TableState, specs: Sequence[str]) -> Command:
    return _use([*_table_readers(table), *specs], table.pad_specs)


def _remove(table: TableState, gone: ReaderState) -> Command:
    readers = [name for name in _table_readers(table) if name != gone.name]
    pads = [NO_PAD if name == gone.name else name for name in table.pad_specs]
    return _use(readers, pads if any(pads) else ())


def _use(readers: Sequence[str], pads: Sequence[str]) -> Command:
    return UseReaders(tuple(readers), tuple(pads))


def _then_close(command: Command) -> Command:
    return Several(command, Close())
