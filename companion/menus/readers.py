"""The readers' page: their state, and adding or removing one."""

from functools import partial
from pathlib import Path

from companion.formats.settings import save_readers
from companion.games.decks import is_control
from companion.menus.desk import Entry, Page
from companion.scene.scene import Menu, ReaderState
from hardware.readers.specs import make_readers

SERIAL_PORTS = Path("/dev/serial/by-id")
SERIAL_KINDS = ("pn532", "rdm6300", "lines")


class Readers(Page):
    def menu(self) -> Menu:
        lines = [
            f"{reader.name}: {reader.state}. {reader.fault or ''}"
            for reader in self.desk.readers.values()
        ]
        lines.append(
            "Tap any tag to try it." if lines else "Choose your reader, or type it."
        )
        return Menu(
            "Readers", lines=tuple(lines), ask="A reader, such as pn532:/dev/serial0"
        )

    def entries(self) -> list[Entry]:
        used = list(self.desk.readers)
        offered = [
            "rc522",
            *(
                f"{kind}:{port}"
                for port in sorted(SERIAL_PORTS.glob("*"))
                for kind in SERIAL_KINDS
            ),
        ]
        adding = [
            Entry(f"Use {spec}", partial(self._use, [*used, spec]))
            for spec in offered
            if spec not in used
        ]
        ready = [
            reader.name
            for reader in self.desk.readers.values()
            if reader.state == "ready"
        ]
        # The only reader that works may also be the only way to work this menu.
        removing = [
            Entry(
                f"Stop using {spec}",
                partial(self._use, [other for other in used if other != spec]),
            )
            for spec in used
            if ready != [spec]
        ]
        back = super().entries()
        return [*back, *adding, *removing] if used else [*adding, *back]

    def on_tag(self, uid: str) -> bool:
        tag = self.desk.tag_for(uid)
        if tag and is_control(tag.word):
            return False
        self.desk.say("A tag was read.")
        return True

    def on_text(self, line: str) -> bool:
        if is_reader := ":" in line or line.strip().lower() == "rc522":
            self._use([*self.desk.readers, line.strip()])
        return is_reader

    def _use(self, specs: list[str]) -> None:
        make_readers(specs)
        save_readers(self.desk.store.home, specs)
        self.desk.readers = {spec: ReaderState(spec, "starting") for spec in specs}
        self.desk.host.use_readers(specs)
        self.cursor = 0
