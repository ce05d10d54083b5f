"""The club's SQLite file: opening it, and living through its damage."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.engine.errors import BadInput
from companion.language.text import Text
from companion.storage.connections import SQLITE_ERRORS, as_damage
from companion.storage.data_directory import make_data_directory, unusable, unused_path
from companion.storage.errors import Damaged
from companion.storage.whole_files import drafting

FOLDER = "club"
FILE_NAME, COPY_NAME = "ledger.db", "ledger-copy.db"
FORMAT = 1
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS reports (
        source TEXT NOT NULL,
        game TEXT NOT NULL,
        report BLOB NOT NULL,
        PRIMARY KEY (source, game)
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS games (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        night INTEGER NOT NULL,
        has_ended INTEGER NOT NULL,
        struck INTEGER NOT NULL,
        sheets TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS spellings (
        other TEXT PRIMARY KEY,
        name TEXT NOT NULL
    ) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS nights (number INTEGER PRIMARY KEY);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


def club_folder(home: Path) -> Path:
    make_data_directory(home)
    make_data_directory(home / FOLDER)
    return home / FOLDER


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Raises `Damaged` or `BadInput` for whatever the disk or SQLite does."""
    try:
        yield
    except OSError as error:
        raise unusable(folder, error.strerror) from None
    except SQLITE_ERRORS as error:
        raise as_damage(error) or unusable(folder, error) from None


def connect(folder: Path) -> sqlite3.Connection:
    path = folder / FILE_NAME
    with explained(folder):
        if not path.exists():
            # Not `touch`: closing any handle on the file would drop SQLite's locks.
            os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        connection = sqlite3.connect(
            path, isolation_level=None, check_same_thread=False, timeout=10
        )
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def keep_a_copy(connection: sqlite3.Connection, folder: Path) -> None:
    """Tables can send their results again, but not what the organiser decided."""
    with (
        suppress(OSError, *SQLITE_ERRORS),
        drafting(folder / COPY_NAME) as draft,
        closing(sqlite3.connect(draft)) as copy,
    ):
        connection.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")


def set_aside(folder: Path) -> Text:
    """Puts the last copy in the place of a damaged file, and says so."""
    with explained(folder):
        aside = unused_path(folder, "damaged-{}")
        aside.mkdir(mode=0o700)
        for name in (f"{FILE_NAME}-wal", f"{FILE_NAME}-shm", FILE_NAME):
            if (folder / name).exists():
                (folder / name).rename(aside / name)
        if not (folder / COPY_NAME).exists():
            return Text(
                "The club's ledger was damaged, and is kept in {folder}. The tables "
                "send their results again, but the organiser's changes are lost.",
                folder=str(aside),
            )
        shutil.move(folder / COPY_NAME, folder / FILE_NAME)
    return Text(
        "The club's ledger was damaged, and is kept in {folder}. Its last copy is "
        "in its place, and the tables send again what is newer.",
        folder=str(aside),
    )


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    [(found,)] = connection.execute("PRAGMA user_version")
    if found > FORMAT:
        raise BadInput(
            f"{path} was made by a newer companion, and was left as it is. "
            "Upgrade the companion."
        )
    # A file cut to nothing looks new, but for the copy beside it.
    was_emptied = not found and path.with_name(COPY_NAME).exists()
    if was_emptied or connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
        raise Damaged
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    if not found:
        connection.executescript(_SCHEMA)
