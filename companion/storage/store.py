"""Opens the data directory, and sets a damaged database aside."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal

from companion.engine.errors import BadInput
from companion.games.decks import DECKS, is_control
from companion.storage.data_directory import InUse, table_lock, unusable
from companion.storage.database import FILE_NAME, Damaged, Database
from companion.storage.journal import Journal, StoredGame
from companion.storage.tags import Tags


class SetAside(BadInput):
    """The database was damaged. A new one is in its place, so trying again works."""


@dataclass(frozen=True)
class Store:
    home: Path
    journal: Journal
    tags: Tags

    def resting_uids(self, game: StoredGame | None) -> list[str]:
        """What must not count if it lies on the reader at a restart: control cards, and those just played."""
        controls = [tag.uid for tag in self.tags.everything() if is_control(tag.word)]
        return controls + (self.journal.last_uids(game.id) if game else [])


@contextmanager
def open_store(
    home: Path, purpose: Literal["read", "write", "play"] = "read"
) -> Iterator[Store]:
    """Any number may read or write at once; only one may play."""
    with ExitStack() as stack:
        if purpose == "play":
            stack.enter_context(table_lock(home))
        try:
            database = stack.enter_context(
                closing(Database.open(home, writing=purpose != "read"))
            )
            yield Store(home, Journal(database), Tags(database))
        except Damaged:
            try:
                with nullcontext() if purpose == "play" else table_lock(home):
                    raise _set_aside(home) from None
            except InUse:
                raise BadInput(
                    f"{home / FILE_NAME} is damaged. Stop the running companion and start it again: "
                    "it will keep the file aside and rescue what it can."
                ) from None


def _set_aside(home: Path) -> BadInput:
    aside = next(
        folder
        for number in count(1)
        if not (folder := home / f"damaged-{number}").exists()
    )
    try:
        aside.mkdir(mode=0o700)
        # The log goes first: left behind, it would be applied to the new database.
        for name in (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME):
            if (home / name).exists():
                (home / name).rename(aside / name)
        rescued = _rescue(aside, home)
    except OSError as error:
        return unusable(
            home,
            f"{FILE_NAME} is damaged and could not be kept aside ({error.strerror})",
        )
    return SetAside(
        f"The database was damaged, and is kept unchanged at {aside / FILE_NAME}. A new one holds what could "
        f"be read: {rescued}. Start again, and check the table against the screen."
    )


def _rescue(aside: Path, home: Path) -> str:
    """Says how much was saved. Reads a copy, because SQLite writes to whatever it opens."""
    with (
        tempfile.TemporaryDirectory(dir=home) as scratch,
        closing(Database.open(home, writing=True)) as fresh,
    ):
        copy = Path(shutil.copytree(aside, scratch, dirs_exist_ok=True)) / FILE_NAME
        journal, tags, whole = Journal(fresh), Tags(fresh), 0
        with closing(Database(sqlite3.connect(copy), copy)) as damaged:
            with suppress(Damaged, BadInput):
                damaged.rows(
                    "PRAGMA writable_schema = ON"
                )  # or a file that lost its tail is not read at all
            for deck in DECKS.values():
                with suppress(Damaged, BadInput):
                    tags.replace_deck(deck, Tags(damaged).of_deck(deck))
            for game_id in _readable_ids(damaged):
                with suppress(Damaged, BadInput):
                    whole += journal.rescue(damaged, game_id)
        partly, tagged = len(journal.summaries()) - whole, len(tags.everything())
    return f"{whole} whole game{'s' * (whole != 1)}, {partly} cut short, and {tagged} tag{'s' * (tagged != 1)}"


def _readable_ids(damaged: Database) -> list[int]:
    """From the table and from its index, since either may be the part that is broken."""
    ids: set[int] = set()
    for query in (
        "SELECT id FROM games NOT INDEXED",
        "SELECT id FROM games ORDER BY touched",
    ):
        with suppress(Damaged, BadInput):
            for (game_id,) in damaged.stream(query):
                ids.add(game_id)
    return sorted(ids)
