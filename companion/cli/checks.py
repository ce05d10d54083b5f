"""Checks of the set-up. Each fault comes with the command or the wire that mends it."""

import grp
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.engine.errors import BadInput
from companion.formats.settings import FILE_NAME, Settings, read_settings
from companion.games.decks import DECKS
from companion.outputs.voice import speaker as voice
from companion.storage.data_directory import table_lock, unusable
from companion.storage.errors import Damaged, InUse
from companion.storage.journal import Journal
from companion.storage.opening import open_for_reading
from companion.storage.tags import Tags
from hardware.faults import DeviceFault
from hardware.panel.panel import Panel
from hardware.readers.specs import make_reader
from hardware.readers.watch import Listener

#: The first with tables WITHOUT ROWID.
OLDEST_SQLITE = (3, 8, 2)
LEAST_FREE = 5_000_000
_GROUPS = {
    "rc522": "spi",
    "pn532": "dialout",
    "rdm6300": "dialout",
    "lines": "dialout",
    "usb": "input",
}


@dataclass(frozen=True)
class Finding:
    state: Literal["ok", "note", "FAULT"]
    subject: str
    text: str
    remedy: str = ""


def examine(
    home: Path, readers: Sequence[str], root: Path = Path("/")
) -> Iterator[Finding]:
    """`root` is where /dev and /proc are looked for."""
    yield _python()
    settings = Settings()
    try:
        settings = read_settings(home)
    except BadInput as error:
        yield Finding("FAULT", "Settings", str(error))
    else:
        yield Finding(
            "ok",
            "Settings",
            f"{home / FILE_NAME}" if (home / FILE_NAME).exists() else "The defaults.",
        )
    readers = readers or settings.readers or ["rc522"]
    found = _devices(home, settings, readers)
    broken = [
        spec
        for spec, finding in zip(readers, found, strict=False)
        if finding.state == "FAULT"
    ]
    yield _spi(root, broken)
    yield _groups(
        broken, needs_gpio=found[-1].subject == "GPIO" and found[-1].state == "FAULT"
    )
    yield _serial_console(root, readers)
    yield from found
    yield from _data(home)
    if settings.voice:
        missing = Finding(
            "FAULT", "Voice", "espeak-ng is missing.", "Run: sudo apt install espeak-ng"
        )
        yield (
            Finding("ok", "Voice", "espeak-ng is installed.")
            if voice.is_installed()
            else missing
        )


def _devices(home: Path, settings: Settings, readers: Sequence[str]) -> list[Finding]:
    with ExitStack() as stack:
        try:
            stack.enter_context(table_lock(home))
        except InUse:
            stop = "To test them, stop it first: sudo systemctl stop 'companion-*'"
            return [
                Finding(
                    "note",
                    "Readers",
                    "A running companion holds the readers and the panel.",
                    stop,
                )
            ]
        except BadInput:
            pass  # the data directory has a check of its own
        return [*map(_reader, readers), _panel(settings, readers)]


def _python() -> Finding:
    text = f"{sys.version.split()[0]}, with SQLite {sqlite3.sqlite_version}."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        return Finding(
            "FAULT",
            "Python",
            text,
            "Its SQLite is too old. Use Raspberry Pi OS Bookworm or newer.",
        )
    return Finding("ok", "Python", text)


def _spi(root: Path, broken: Sequence[str]) -> Finding:
    if devices := sorted(path.name for path in root.glob("dev/spidev*")):
        return Finding("ok", "SPI", f"On: {', '.join(devices)}.")
    if any(spec.lower().startswith("rc522") for spec in broken):
        return Finding(
            "FAULT",
            "SPI",
            "It is off.",
            "Run: sudo raspi-config nonint do_spi 0, then reboot.",
        )
    return Finding("note", "SPI", "No device file. Only the RC522 needs one.")


def _groups(broken: Sequence[str], needs_gpio: bool) -> Finding:
    """A group matters only where something could not be opened."""
    wanted = {_GROUPS.get(spec.partition(":")[0].lower(), "") for spec in broken} | {
        "gpio" * needs_gpio
    }
    own = {*os.getgroups(), os.getegid()}
    lacking = sorted(
        group.gr_name
        for group in grp.getgrall()
        if group.gr_name in wanted and group.gr_gid not in own
    )
    if lacking and os.geteuid() != 0:
        remedy = f"Run: sudo usermod -aG {','.join(lacking)} $USER, then log in again."
        return Finding(
            "FAULT", "Groups", f"This user is not in {', '.join(lacking)}.", remedy
        )
    return Finding("ok", "Groups", "None that is needed is missing.")


def _serial_console(root: Path, readers: Sequence[str]) -> Finding:
    ports = {
        Path(os.path.realpath(spec.partition(":")[2])).name
        for spec in readers
        if ":" in spec
    }
    with suppress(OSError):
        for argument in (root / "proc/cmdline").read_text().split():
            if (
                argument.startswith("console=")
                and (port := argument[8:].partition(",")[0]) in ports
            ):
                remedy = "Run: sudo raspi-config nonint do_serial_cons 1, then reboot."
                return Finding(
                    "FAULT",
                    "Serial console",
                    f"It shares {port} with a reader.",
                    remedy,
                )
    return Finding("ok", "Serial console", "It is on no reader's port.")


def _reader(spec: str) -> Finding:
    try:
        with closing(Listener(make_reader(spec), lambda _event: None)) as listener:
            listener.step()
        if listener.fault:
            raise listener.fault
    except DeviceFault as fault:
        return Finding("FAULT", f"Reader {spec}", fault.cause, fault.remedy)
    return Finding(
        "ok",
        f"Reader {spec}",
        f"It opens. To try a tag: companion scan --reader {spec}",
    )


def _panel(settings: Settings, readers: Sequence[str]) -> Finding:
    if not settings.wiring.parts():
        return Finding(
            "note", "GPIO", f"No panel is set in {FILE_NAME}, so no back end is needed."
        )
    try:
        settings.wiring.check(readers)
        Panel(settings.wiring, lambda _word: None).close()
    except DeviceFault as fault:
        return Finding("FAULT", "GPIO", fault.cause, fault.remedy)
    return Finding(
        "ok",
        "GPIO",
        "The back end works and the pins are free. To try them: companion doctor --panel",
    )


def _data(home: Path) -> Iterator[Finding]:
    try:
        try:
            tempfile.TemporaryFile(dir=home).close()
            free = shutil.disk_usage(home).free
        except OSError as error:
            raise unusable(home, error.strerror) from None
        if free < LEAST_FREE:
            raise unusable(home, "the disk is full")
        with closing(open_for_reading(home)) as database:
            database.check()
            Journal(database).summaries()
            decks = list(_decks(Tags(database)))
    except BadInput as error:
        yield Finding("FAULT", "Data directory", str(error))
    except Damaged:
        remedy = (
            "Run: companion history. It keeps the file aside and rescues what it can."
        )
        yield Finding(
            "FAULT", "Data directory", f"The database in {home} is damaged.", remedy
        )
    else:
        yield Finding(
            "ok", "Data directory", f"{home}, with {free // 1_000_000:,} MB free."
        )
        yield from decks


def _decks(tags: Tags) -> Iterator[Finding]:
    for deck in DECKS.values():
        counts, in_box = tags.counts(deck), deck.in_box
        text, remedy = (
            f"{counts.total()} of {in_box} cards have a tag.",
            f"Run: companion deck enrol {deck.name}",
        )
        # Any deck can be typed instead, and control cards are optional; a half-tagged game is the trap.
        half_done = 0 < counts.total() < in_box and deck.name != "controls"
        if counts.total() >= in_box:
            yield Finding("ok", f"Deck {deck.name}", text)
        else:
            yield Finding(
                "FAULT" if half_done else "note", f"Deck {deck.name}", text, remedy
            )
