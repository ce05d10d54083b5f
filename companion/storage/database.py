"""The SQLite file: its schema and version, and its errors in the table's words."""

import os
import re
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, Self

from companion.engine.errors import BadInput
from companion.storage.data_directory import make_data_directory, unusable

FILE_NAME = "companion.db"
APPLICATION_ID = int.from_bytes(b"CTC1")
#: Entry N takes a database from version N to N + 1. A released entry never changes.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        uuid TEXT NOT NULL,
        setup TEXT NOT NULL,
        started REAL NOT NULL,
        touched INTEGER NOT NULL UNIQUE,
        summary TEXT NOT NULL
    );
    CREATE TABLE inputs (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        word TEXT NOT NULL,
        uid TEXT,
        time REAL NOT NULL,
        detail TEXT,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    CREATE TABLE tags (
        uid TEXT NOT NULL,
        deck TEXT NOT NULL,
        word TEXT NOT NULL,
        replacement INTEGER NOT NULL,
        UNIQUE (uid, deck)
    );
    """,
)
VERSION = len(MIGRATIONS)
#: A larger file is not checked whole at every start; damage is then found when it is read.
CHECKED_UP_TO = 1_000_000
INDEX_SIZE = 32_768
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)


class Damaged(Exception):
    """The file does not hold what was written to it."""


class Database:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.path = path
        self._connection = connection

    @classmethod
    def open(cls, home: Path, writing: bool) -> Self:
        """Reading never creates or changes the file."""
        path = home / FILE_NAME
        try:
            if writing and not path.exists():
                _create(path)
            return cls(
                _connect(path, writing)
                if path.exists()
                else _migrated(_sqlite(":memory:")),
                path,
            )
        except OSError as error:
            raise unusable(home, error.strerror) from None
        except (sqlite3.Error, UnicodeError) as error:
            raise _damage(error) or unusable(home, error) from None

    def rows(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return list(self.stream(query, values))

    def stream(self, query: str, values: Sequence[object] = ()) -> Iterator[Any]:
        """Gives the rows that come before any damage."""
        try:
            # Not `yield from`, which would close an abandoned cursor after its connection.
            for row in self._connection.execute(query, values):  # noqa: UP028
                yield row
        except (sqlite3.Error, UnicodeError) as error:
            raise _damage(error) or unusable(self.path.parent, error) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is on disk when the block ends, or none of it."""
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
        except sqlite3.Error as error:
            raise _damage(error) or BadInput(
                f"That was not saved, so it does not count ({error}). "
                "Free some space or make the disk writable, then try again."
            ) from None

    def check(self) -> None:
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise Damaged

    def close(self) -> None:
        self._connection.close()


def _sqlite(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, uri=True, isolation_level=None, check_same_thread=False, timeout=2
    )


def _damage(error: Exception) -> Damaged | None:
    """Only what the file's content explains: a sound database must never be set aside."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    garbled = re.search(
        r"no such (table|column)|unsupported file format|decode", str(error)
    )
    return Damaged() if code in _DAMAGE or garbled else None


def _create(path: Path) -> None:
    """Built beside its place and moved into it, so that a half-made file is never found there."""
    make_data_directory(path.parent)
    draft = path.with_name(f"new-{os.getpid()}.db")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        with closing(_migrated(_sqlite(draft.as_uri()))) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
        if not path.exists():
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)


def _connect(path: Path, writing: bool) -> sqlite3.Connection:
    with ExitStack() as stack:
        reading = stack.enter_context(closing(_read_only(path)))
        version = _checked_version(reading, path)
        if not writing and version == VERSION:
            stack.pop_all()
            return reading
        if not writing:
            reading.backup(copy := _sqlite(":memory:"))
            return _migrated(copy)
    path.chmod(
        0o600
    )  # a copy restored from a backup may be open to all, and it holds face-down cards
    connection = _sqlite(path.as_uri())
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    return _migrated(connection)


def _read_only(path: Path) -> sqlite3.Connection:
    # SQLite cannot make its index file on a read-only or full disk, and needs none if no log is pending.
    stuck = (
        not os.access(path.parent, os.W_OK)
        or shutil.disk_usage(path.parent).free < INDEX_SIZE
    )
    frozen = stuck and not Path(f"{path}-wal").exists()
    return _sqlite(path.as_uri() + ("?immutable=1" if frozen else "?mode=ro"))


def _checked_version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise BadInput(
            f"{path} was made by a newer companion (format {version}; this one reads up to {VERSION}). "
            "It was left as it is. Upgrade the companion."
        )
    if (
        version < 1
        or connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID
    ):
        raise Damaged
    if path.stat().st_size <= CHECKED_UP_TO:
        Database(connection, path).check()
    return version


def _migrated(connection: sqlite3.Connection) -> sqlite3.Connection:
    found = connection.execute("PRAGMA user_version").fetchone()[0]
    for version, script in enumerate(MIGRATIONS[found:], start=found + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {script} PRAGMA application_id = {APPLICATION_ID}; "
            f"PRAGMA user_version = {version}; COMMIT;"
        )
    return connection
