"""Format 3: its tables, a type for the rows of each, and the checksum on every row.

Each row ends in the revision at which it was written, and then its checksum. So a
row proves itself wherever it is found, and of two versions the newer is known.
"""

import json
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from companion.storage.errors import Damaged

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"CTC1")
PAGE_SIZE = 4096
CHECKSUM_SIZE = 4


class Manifest(NamedTuple):
    """The one row that says what the others add up to, so that none can go missing."""

    id: int = 1
    #: Random, to tell this database from another table's.
    origin: str = ""
    #: Rows written before this revision were replaced by a restore or a rescue.
    floor: int = 0
    games: int = 0
    inputs: int = 0
    highest_game: int = 0
    #: The game started or resumed last, or 0.
    latest_game: int = 0
    tags_digest: int = 0
    notes_digest: int = 0
    club_digest: int = 0
    #: The revision before this one.
    previous: int = 0
    revision: int = 0


class GameRow(NamedTuple):
    id: int
    uuid: str
    setup: str
    started: float
    inputs: int
    #: An `entries.PublicScores`, as JSON.
    summary: str
    revision: int = 0


class InputRow(NamedTuple):
    game: int
    number: int
    word: str
    uid: str | None
    time: float
    detail: str | None
    revision: int = 0


class RoundRow(NamedTuple):
    game: int
    number: int
    #: An `entries.Sheet`, as JSON.
    sheet: str
    revision: int = 0


class TagRow(NamedTuple):
    uid: str
    deck: str
    #: None once removed. The row stays, or a rescue would find an older version.
    word: str | None
    replacement: int
    #: Counts up in the order of enrolment.
    place: int
    revision: int = 0


class NoteRow(NamedTuple):
    name: str
    value: str
    revision: int = 0


class ClubRow(NamedTuple):
    name: str
    value: str
    revision: int = 0


Row = Manifest | GameRow | InputRow | RoundRow | TagRow | NoteRow | ClubRow
R = TypeVar("R", bound=Row)


class Table(NamedTuple):
    name: str
    #: The columns of the primary key, which come first.
    key: str


TABLES: dict[type[Any], Table] = {
    Manifest: Table("ledger", "id"),
    GameRow: Table("games", "id"),
    InputRow: Table("inputs", "game, number"),
    RoundRow: Table("rounds", "game, number"),
    TagRow: Table("tags", "uid, deck"),
    NoteRow: Table("notes", "name"),
    ClubRow: Table("club", "name"),
}
#: Columns have no types, so that SQLite stores each value as it was checksummed.
#: There are no indexes, since no checksum would cover them.
SCHEMA = {
    kind: f"CREATE TABLE {table.name} ({', '.join(kind._fields)}, checksum, "
    f"PRIMARY KEY ({table.key})) WITHOUT ROWID"
    for kind, table in TABLES.items()
}


def sealed(row: Row) -> tuple[Any, ...]:
    """The row's columns as they are stored."""
    return (*row, _crc(type(row), row).to_bytes(CHECKSUM_SIZE))


def unsealed(kind: type[R], columns: Sequence[Any]) -> R:
    """The row that `columns` store. Raises `Damaged` if any of them has changed."""
    try:
        *values, checksum = columns
        if checksum == _crc(kind, values).to_bytes(CHECKSUM_SIZE):
            if kind is Manifest and len(values) == len(kind._fields) - 1:
                # Of format 2, as in a log, a receipt or a copy from before.
                values.insert(kind._fields.index("club_digest"), 0)
            return kind._make(values)  # type: ignore[return-value]
    except (TypeError, ValueError):
        pass
    raise Damaged


def digest(rows: Iterable[Row]) -> int:
    """A number that changes if any of the rows is missing, or is an older version."""
    return sum(_crc(type(row), row._replace(revision=0)) for row in rows)


def upsert(kind: type[Row]) -> str:
    """The statement that stores a `sealed` row."""
    places = ", ".join("?" * (len(kind._fields) + 1))
    return f"INSERT OR REPLACE INTO {TABLES[kind].name} VALUES ({places})"


def _crc(kind: type[Any], values: Sequence[Any]) -> int:
    return zlib.crc32((TABLES[kind].name + json.dumps(values)).encode())
