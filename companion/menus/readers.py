"""The readers' page: their state, and adding or removing one."""

from pathlib import Path

from companion.games.decks import is_control
from companion.language.text import Text, Words, sentences
from companion.menus.commands import Command, MoveCursor, Say, Several, UseReaders
from companion.menus.page import BACK, Entry, Page
from companion.menus.situation import Situation
from companion.scene.menu import Menu
from companion.scene.scene import ReaderState

SERIAL_PORTS = Path("/dev/serial/by-id")
SERIAL_KINDS = ("pn532", "rdm6300", "lines")


class Readers(Page):
    """A change here is saved in the settings, and takes effect at once."""

    def menu(self, table: Situation) -> Menu:
        if table.readers:
            advice = Text("Tap any tag to try it.")
        else:
            advice = Text("Choose your reader, or type it.")
        return Menu(
            Text("Readers"),
            lines=(*map(_state_of, table.readers), advice),
            ask=Text("A reader, such as {example}", example="pn532:/dev/serial0"),
            shows_readers=True,
        )

    def entries(self, table: Situation) -> list[Entry]:
        used = _in_use(table)
        adding = [
            Entry(Text("Use {reader}", reader=spec), _use([*used, spec]))
            for spec in _offered()
            if spec not in used
        ]
        ready = [reader.name for reader in table.readers if reader.state == "ready"]
        removing = [
            Entry(
                Text("Stop using {reader}", reader=spec),
                _use([other for other in used if other != spec]),
            )
            for spec in used
            # The only reader that works may also be the only way to work this menu.
            if ready != [spec]
        ]
        return [BACK, *adding, *removing] if used else [*adding, BACK]

    def on_tag(self, table: Situation, uid: str) -> Command | None:
        tag = table.tag_for(uid)
        if tag and is_control(tag.word):
            return None
        return Say(Text("A tag was read."))

    def on_text(self, table: Situation, line: str) -> Command | None:
        spec = line.strip()
        if ":" in spec or spec.lower() == "rc522":
            return _use([*_in_use(table), spec])
        return None


def _state_of(reader: ReaderState) -> Words:
    match reader.state:
        case "starting":
            return Text("{reader}: starting.", reader=reader.name)
        case "ready":
            return Text("{reader}: ready.", reader=reader.name)
        case "lost":
            return sentences(Text("{reader}: lost.", reader=reader.name), reader.fault)


def _in_use(table: Situation) -> list[str]:
    return [reader.name for reader in table.readers]


def _offered() -> list[str]:
    ports = sorted(SERIAL_PORTS.glob("*"))
    return ["rc522", *(f"{kind}:{port}" for port in ports for kind in SERIAL_KINDS)]


def _use(specs: list[str]) -> Command:
    return Several(UseReaders(tuple(specs)), MoveCursor(0))
