"""An open database, which gives only sound rows and keeps its manifest true."""

import sqlite3
import threading
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from companion.engine.errors import BadInput
from companion.language.text import Text
from companion.storage.connections import SQLITE_ERRORS, as_damage, connect, with_log
from companion.storage.data_directory import DATABASE, LOG, unusable
from companion.storage.errors import Damaged, Replaced
from companion.storage.formats.rows import (
    APPLICATION_ID,
    FORMAT,
    PAGE_SIZE,
    SCHEMA,
    TABLES,
    ClubRow,
    GameRow,
    InputRow,
    Manifest,
    NoteRow,
    R,
    RoundRow,
    Row,
    TagRow,
    digest,
    sealed,
    unsealed,
    upsert,
)
from companion.storage.rescue.receipt import Receipt, write_receipt

#: A restore or a rescue raises the revision by this much, to pass whatever was
#: reported of changes that have left no trace here.
LEAP = 1_000_000

_PAGES_AT_A_TIME = 256


class Transaction:
    """One transaction. Its rows get its revision, and it ends by writing `manifest`."""

    def __init__(self, connection: sqlite3.Connection, before: Manifest) -> None:
        self._connection = connection
        self.manifest = before._replace(
            previous=before.revision, revision=before.revision + 1
        )
        self._at_first = (self.manifest, connection.total_changes)

    @property
    def is_empty(self) -> bool:
        return self._at_first == (self.manifest, self._connection.total_changes)

    def put(self, rows: Iterable[Row]) -> None:
        for row in rows:
            stamped = row._replace(revision=self.manifest.revision)
            self._connection.execute(upsert(type(row)), sealed(stamped))

    def put_game(self, game: GameRow, parts: Iterable[InputRow | RoundRow]) -> None:
        """Add a game that is not there yet."""
        self.put([game, *parts])
        self.manifest = self.manifest._replace(
            games=self.manifest.games + 1,
            inputs=self.manifest.inputs + game.inputs,
            highest_game=max(self.manifest.highest_game, game.id),
        )

    def leap(self, above: int) -> None:
        """Go on from a revision far past `above`."""
        revision = max(above, self.manifest.revision) + LEAP
        self.manifest = self.manifest._replace(revision=revision)

    def start_over(self, above: int) -> None:
        """Remove every row, and leap."""
        for table in TABLES.values():
            self._connection.execute(f"DELETE FROM {table.name}")
        self.leap(above)
        revision = self.manifest.revision
        self.manifest = Manifest(
            origin=self.manifest.origin,
            floor=revision,
            previous=self.manifest.previous,
            revision=revision,
        )


class Database:
    """Reads and changes the stored rows. Any thread may use it."""

    def __init__(
        self, connection: sqlite3.Connection, home: Path, is_live: bool = False
    ) -> None:
        self.home = home
        #: The data directory's own file, if changes go there and not to a copy.
        self._file = _file_in(home) if is_live else None
        self._change: Transaction | None = None
        self._connection = connection
        self._turn = threading.RLock()

    @classmethod
    def in_memory(cls, home: Path) -> Self:
        connection = connect(":memory:")
        create_tables(connection).put([new_manifest()])
        return cls(connection, home)

    def select(self, kind: type[R], clause: str = "", *values: object) -> Iterator[R]:
        query = f"SELECT * FROM {TABLES[kind].name} {clause}"
        return (unsealed(kind, columns) for columns in self._stream(query, *values))

    def count(self, kind: type[Row]) -> int:
        [(rows,)] = self._stream(f"SELECT count(*) FROM {TABLES[kind].name}")
        return int(rows)

    def manifest(self) -> Manifest:
        with self._turn:
            if self._change:
                return self._change.manifest
            found = list(self.select(Manifest))
        if len(found) != 1:
            raise Damaged
        return found[0]

    def tags(self) -> list[TagRow]:
        with self.snapshot() as manifest:
            return _complete(list(self.select(TagRow)), manifest.tags_digest)

    def notes(self) -> list[NoteRow]:
        with self.snapshot() as manifest:
            return _complete(list(self.select(NoteRow)), manifest.notes_digest)

    def club(self) -> list[ClubRow]:
        with self.snapshot() as manifest:
            if not manifest.club_digest:
                return []  # format 2 has no such table
            return _complete(list(self.select(ClubRow)), manifest.club_digest)

    @property
    def was_moved(self) -> bool:
        """Whether a rescue has set the file aside since it was opened for writing."""
        return self._file is not None and self._file != _file_in(self.home)

    @contextmanager
    def snapshot(self) -> Iterator[Manifest]:
        """What is read in the block belongs together, whatever others write."""
        with self._turn:
            if self._connection.in_transaction:
                yield self.manifest()
                return
            self._connection.execute("BEGIN")
            try:
                yield self.manifest()
            finally:
                self._connection.rollback()

    @contextmanager
    def change(self) -> Iterator[Transaction]:
        """All of it is on disk when the outermost block ends, or none of it."""
        with self._turn:
            if self._change:
                yield self._change
                return
            if self.was_moved:
                raise Replaced
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE")
                    change = Transaction(self._connection, self.manifest())
                    self._change = change
                    yield change
                    if change.is_empty:
                        return
                    change.put([change.manifest])
            except SQLITE_ERRORS as error:
                raise as_damage(error) or _not_saved(error) from error
            finally:
                self._change = None
            if self._file:
                write_receipt(self.home, Receipt(change.manifest))

    def check_structure(self) -> None:
        if list(self._stream("PRAGMA quick_check(1)")) != [("ok",)]:
            raise Damaged

    def check(self, carry_on: Callable[[], None] = lambda: None) -> None:
        """Read everything, and raise `Damaged` unless all is as it was written."""
        with self.snapshot() as manifest:
            self.check_structure()
            self.tags()
            self.notes()
            self.club()
            found = Counter[int]()
            for row in self.select(InputRow):
                carry_on()
                found[row.game] += 1
            for _ in self.select(RoundRow):
                carry_on()
            expected = Counter({game.id: game.inputs for game in self.select(GameRow)})
        totals = (len(expected), expected.total())
        if found != expected or totals != (manifest.games, manifest.inputs):
            raise Damaged

    def replace_with(self, source: "Database") -> None:
        """Hold just what `source` holds, at a revision past both."""
        with source.snapshot() as theirs, self.change() as change:
            change.start_over(above=theirs.revision)
            for kind in (GameRow, InputRow, RoundRow, TagRow, NoteRow):
                change.put(source.select(kind))
            change.put(source.club())
            change.manifest = theirs._replace(
                origin=change.manifest.origin,
                floor=change.manifest.floor,
                previous=change.manifest.previous,
                revision=change.manifest.revision,
            )

    def copy(
        self, address: str = ":memory:", carry_on: Callable[[], None] = lambda: None
    ) -> "Database":
        """The database as it is now, in memory or in a file that needs no log."""
        target = connect(address)
        try:
            target.execute("PRAGMA journal_mode = OFF")
            with self.snapshot():
                self._connection.backup(
                    target, pages=_PAGES_AT_A_TIME, progress=lambda *_: carry_on()
                )
            target.execute("PRAGMA journal_mode = OFF")
        except BaseException as error:
            target.close()
            if isinstance(error, SQLITE_ERRORS):
                raise as_damage(error) or unusable(self.home, error) from None
            raise
        return Database(target, self.home)

    def as_file(self) -> bytes:
        """The content of a file that is complete with no log."""
        return with_log(self._connection.serialize(), False)

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def close_and_settle(self) -> None:
        """Close a database that was open for writing, and say so in the receipt."""
        manifest = None
        with suppress(Damaged, BadInput):
            manifest = self.manifest()
        self.close()
        if manifest and not self.was_moved and not (self.home / LOG).exists():
            write_receipt(self.home, Receipt(manifest, settled=True))

    def _stream(self, query: str, *values: object) -> Iterator[Any]:
        try:
            # `yield from` would close an abandoned cursor after its connection.
            for columns in self._connection.execute(query, values):  # noqa: UP028
                yield columns
        except SQLITE_ERRORS as error:
            raise as_damage(error) or unusable(self.home, error) from None


def new_manifest() -> Manifest:
    return Manifest(origin=uuid.uuid4().hex)


def create_tables(connection: sqlite3.Connection) -> Transaction:
    """Gives the first change, which must go on to put its manifest."""
    connection.execute(f"PRAGMA page_size = {PAGE_SIZE}")
    for statement in sorted(SCHEMA.values()):
        connection.execute(statement)
    connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.execute(f"PRAGMA user_version = {FORMAT}")
    return Transaction(connection, new_manifest())


def _file_in(home: Path) -> int | None:
    with suppress(OSError):
        return (home / DATABASE).stat().st_ino
    return None


def _complete(rows: list[R], expected_digest: int) -> list[R]:
    if digest(rows) != expected_digest:
        raise Damaged
    return rows


def _not_saved(error: Exception) -> BadInput:
    return BadInput(
        Text(
            "That was not saved, so it does not count ({cause}). "
            "Free some space or make the disk writable, then try again.",
            cause=str(error),
        )
    )
