"""Checks of the set-up. Each fault comes with the command or the wire that mends it."""

import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from companion.cli.club_checks import examine_club
from companion.cli.device_checks import examine_devices, is_table_running
from companion.cli.finding import Finding
from companion.cli.language import language_with
from companion.cli.options import choose_readers
from companion.cli.reader_checks import LISTEN_FOR
from companion.cli.system_checks import examine_system
from companion.cli.voice_checks import examine_voice
from companion.engine.errors import BadInput
from companion.formats.settings import FILE_NAME, Settings, read_settings
from companion.games.decks import CONTROL_DECK, DECKS, Deck
from companion.storage.data_directory import unusable
from companion.storage.errors import Damaged
from companion.storage.journal import Journal
from companion.storage.opening import open_for_reading
from companion.storage.tags import Tags

#: The first with tables WITHOUT ROWID.
OLDEST_SQLITE = (3, 8, 2)
LEAST_FREE = 5_000_000


def examine(
    home: Path,
    readers: Sequence[str],
    root: Path = Path("/"),
    seconds: float = LISTEN_FOR,
) -> Iterator[Finding]:
    """`root` is where /dev and /proc are looked for."""
    yield _python().impersonal()
    yield from map(Finding.impersonal, examine_system(root))
    settings, finding = _settings(home)
    yield finding
    specs = readers or choose_readers(settings).specs or ["rc522"]
    yield from examine_devices(home, settings, specs, root, seconds)
    yield from _data(home)
    yield from examine_club(settings)
    if settings.voice:
        yield from examine_voice(
            settings, language_with(settings), is_table_running(home)
        )


def _python() -> Finding:
    text = f"{sys.version.split()[0]}, with SQLite {sqlite3.sqlite_version}."
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        remedy = "Its SQLite is too old. Use Raspberry Pi OS Bookworm or newer."
        return Finding("FAULT", "Python", text, remedy)
    return Finding("ok", "Python", text)


def _settings(home: Path) -> tuple[Settings, Finding]:
    try:
        settings = read_settings(home)
    except BadInput as error:
        gist = "Settings: refused, so the checks below use the defaults"
        return Settings(), Finding("FAULT", "Settings", str(error), shareable=gist)
    path = home / FILE_NAME
    source = str(path) if path.exists() else "The defaults."
    return settings, Finding("ok", "Settings", source)


def _data(home: Path) -> list[Finding]:
    subject = "Data directory"
    try:
        free = _free_bytes(home)
        with closing(open_for_reading(home)) as database:
            database.check()
            Journal(database).summaries()
            decks = [
                _deck(deck, Tags(database)).impersonal() for deck in DECKS.values()
            ]
    except BadInput as error:
        return [Finding("FAULT", subject, str(error))]
    except Damaged:
        text = f"The database in {home} is damaged."
        remedy = (
            "Run: companion history. It keeps the file aside and rescues what it can."
        )
        return [Finding("FAULT", subject, text, remedy, f"{subject}: damaged")]
    room = f"{free // 1_000_000:,} MB free."
    usable = Finding("ok", subject, f"{home}, with {room}", "", f"{subject}: {room}")
    return [usable, *decks]


def _free_bytes(home: Path) -> int:
    try:
        tempfile.TemporaryFile(dir=home).close()
        free = shutil.disk_usage(home).free
    except OSError as error:
        raise unusable(home, error.strerror) from None
    if free < LEAST_FREE:
        raise unusable(home, "the disk is full")
    return free


def _deck(deck: Deck, tags: Tags) -> Finding:
    tagged = tags.counts(deck).total()
    subject, text = f"Deck {deck.name}", f"{tagged} of {deck.in_box} cards have a tag."
    if tagged >= deck.in_box:
        return Finding("ok", subject, text)
    # Any deck can be typed instead, and control cards are optional.
    is_a_trap = tagged > 0 and deck is not CONTROL_DECK
    remedy = f"Run: companion deck enrol {deck.name}"
    return Finding("FAULT" if is_a_trap else "note", subject, text, remedy)
