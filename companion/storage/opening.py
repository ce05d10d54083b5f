"""Opens the database file: making it, checking it, and migrating it as needed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    closing,
    contextmanager,
    nullcontext,
)
from pathlib import Path

from companion.engine.errors import BadInput
from companion.language.text import Text
from companion.storage.connections import (
    SQLITE_ERRORS,
    as_damage,
    connect,
    connect_to_image,
    with_log,
)
from companion.storage.data_directory import (
    DATABASE,
    LOG,
    RECEIPT,
    list_copies,
    make_data_directory,
    size_of,
    unfinished_rescues,
    unusable,
    wrong_owner,
)
from companion.storage.database import Database
from companion.storage.errors import Damaged, Exchanged
from companion.storage.formats import format_1, format_2
from companion.storage.formats.format_1_checks import migrate_checked
from companion.storage.formats.rows import (
    APPLICATION_ID,
    FORMAT,
    PAGE_SIZE,
    SCHEMA,
    Manifest,
)
from companion.storage.rescue.log import revision_proved_by_log
from companion.storage.rescue.receipt import Receipt, read_receipt
from companion.storage.whole_files import drafting

#: A larger file is not checked whole before use, but as it is read and copied.
CHECKED_UP_TO = 1_000_000
#: A format beyond this that is one bit away from a known one is a flipped bit.
_FAR_FUTURE = 16
#: Where the file's header says whether it may be written, and how.
_WRITE_VERSION = slice(18, 19)
_APPLICATION_ID = slice(68, 72)


def open_for_reading(home: Path) -> Database:
    """Never creates or changes the file, and works on a full or read-only disk."""
    with _explained(home), ExitStack() as stack:
        if _is_new(home):
            return Database.in_memory(home)
        connection = stack.enter_context(closing(_inspected(home)))
        if _format(connection) > 1:
            stack.pop_all()
            return Database(connection, home)
        return _migrated_copy(connection, home)


def open_for_writing(
    home: Path, while_migrating: AbstractContextManager[None] | None = None
) -> Database:
    """All checks are made read-only, since a writer ends by deleting the log."""
    with _explained(home):
        if error := wrong_owner(home):
            raise error
        if _is_new(home):
            create(home)
        with closing(_inspected(home)) as reading:
            if _format(reading) == FORMAT:
                while_migrating = None
            if _format(reading) == 1:
                _migrated_copy(reading, home).close()
            elif is_small(home):
                Database(reading, home).check()
    with while_migrating or nullcontext():
        return connect_for_writing(home)


def connect_for_writing(home: Path) -> Database:
    """Without the checks."""
    path = home / DATABASE
    with _explained(home), ExitStack() as stack:
        if path.stat().st_uid == os.geteuid():
            path.chmod(0o600)  # a hand-made copy may show face-down cards to all
        connection = stack.enter_context(closing(connect(path.as_uri())))
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            # A tap touches few pages, and memory should not grow with the history.
            connection.execute("PRAGMA cache_size = 64")
            format_1.migrate(connection)
            format_2.migrate(connection)
        except sqlite3.OperationalError:
            connection.close()
            if path.read_bytes()[_WRITE_VERSION] > b"\2":
                raise Damaged from None
            raise
        stack.pop_all()
        return Database(connection, home, is_live=True)


def is_our_kind(header: bytes) -> bool:
    """Whether a file that begins so is a companion's database."""
    return header[_APPLICATION_ID] == APPLICATION_ID.to_bytes(4)


def open_file(path: Path) -> Database:
    """A database with no log, checked. Only one of format 1 is read into memory."""
    with _explained(path.parent), ExitStack() as stack:
        connection = stack.enter_context(
            closing(connect(f"{path.absolute().as_uri()}?immutable=1"))
        )
        _check_format(connection, path)
        if _format(connection) == 1:
            return _migrated_copy(connection, path.parent)
        database = Database(connection, path.parent)
        database.check()
        stack.pop_all()
        return database


def changeable_copy(database: Database) -> Database:
    """In memory, and in today's format."""
    with closing(database.copy()) as copy, _explained(database.home):
        connection = connect_to_image(copy.as_file())
        format_2.migrate(connection)
    return Database(connection, database.home)


def create(home: Path) -> None:
    """Built beside its place and moved there, so that none is ever found half made."""
    if (home / DATABASE).exists():
        return
    make_data_directory(home)
    with (
        drafting(home / DATABASE, replaces=False) as draft,
        closing(Database.in_memory(home)) as empty,
    ):
        draft.write_bytes(with_log(empty.as_file(), True))


def is_small(home: Path) -> bool:
    return size_of(home / DATABASE) <= CHECKED_UP_TO


def _is_new(home: Path) -> bool:
    if (home / DATABASE).exists() or (home / RECEIPT).exists():
        return False
    return not (size_of(home / LOG) or list_copies(home) or unfinished_rescues(home))


def _migrated_copy(connection: sqlite3.Connection, home: Path) -> Database:
    return migrate_checked(connect_to_image(connection.serialize()), home)


def _inspected(home: Path) -> sqlite3.Connection:
    """A read-only connection, once it is known that SQLite shows all that is there.

    The witnesses are heard first, so that a running table causes no false alarm.
    """
    path = home / DATABASE
    copied, receipt = max(list_copies(home), default=0), read_receipt(home)
    # SQLite would delete the log of an empty file at once.
    if size_of(path) < PAGE_SIZE or unfinished_rescues(home):
        raise Damaged
    logged = revision_proved_by_log(home)
    with ExitStack() as stack:
        connection = stack.enter_context(closing(_read_only(home)))
        _check_format(connection, path)
        database, is_old = Database(connection, home), _format(connection) == 1
        manifest = Manifest() if is_old else database.manifest()
        if manifest.revision < logged:
            raise Damaged
        _check_witnesses(manifest, receipt, copied)
        if is_old or is_small(home):
            database.check_structure()
        if is_old:
            format_1.check_log(connection, home)
        stack.pop_all()
    return connection


def _check_witnesses(manifest: Manifest, receipt: Receipt | None, copied: int) -> None:
    """A database that is behind has lost its log, or is an older copy put there."""
    if receipt and receipt.manifest.origin != manifest.origin:
        raise Exchanged
    if manifest.revision < max(copied, receipt.manifest.revision if receipt else 0):
        raise Exchanged if receipt and receipt.settled else Damaged


def _read_only(home: Path) -> sqlite3.Connection:
    """SQLite wants to write its index of the log, which a full disk does not allow."""
    ways = ["mode=ro", "mode=ro&readonly_shm=1"]
    if not size_of(home / LOG):
        ways.append("immutable=1")
    failures = []
    for way in ways:
        connection = connect(f"{(home / DATABASE).as_uri()}?{way}")
        try:
            _format(connection)
        except SQLITE_ERRORS as error:
            connection.close()
            if as_damage(error):
                raise
            failures.append(error)
        else:
            return connection
    raise failures[0]


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _check_format(connection: sqlite3.Connection, path: Path) -> None:
    found = _format(connection)
    flipped = found > _FAR_FUTURE and any(
        (found ^ known).bit_count() == 1 for known in range(1, FORMAT + 1)
    )
    ours = connection.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,)
    if found < 1 or flipped or not ours:
        raise Damaged
    if found > FORMAT:
        raise BadInput(
            Text(
                "{path} was made by a newer companion (format {found}; this one "
                "reads up to {known}). It was left as it is. Upgrade the companion.",
                path=str(path),
                found=found,
                known=FORMAT,
            )
        )
    schema = {sql for (sql,) in connection.execute("SELECT sql FROM sqlite_master")}
    formats = {2: format_2.SCHEMA_2, FORMAT: set(SCHEMA.values())}
    # Format 1 is what fits neither, so that a changed number is noticed too.
    fitting = next((number for number in formats if schema >= formats[number]), 1)
    if fitting != found:
        raise Damaged


@contextmanager
def _explained(home: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise unusable(home, error.strerror) from None
    except SQLITE_ERRORS as error:
        raise as_damage(error) or unusable(home, error) from error
