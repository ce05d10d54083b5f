"""Finds rows in the raw bytes of a database and its log, without SQLite's help.

SQLite gives up at the first bad page of a tree, or the first bad frame of a log.
A search for the rows themselves loses only those that the damage touched. The
layouts are those of https://www.sqlite.org/fileformat2.html.
"""

import re
import sqlite3
import struct
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from companion.storage.connections import connect_to_image
from companion.storage.errors import Damaged
from companion.storage.formats.rows import PAGE_SIZE, TABLES, Manifest, Row, unsealed

_LOG_HEADER_SIZE = 32
_CELL_COUNT = slice(3, 5)
_LOG_SALT = slice(16, 24)
_FRAME_HEADER = struct.Struct(">II8s8x")
#: How much of a row stays on its page, at most and at least, when the rest overflows.
_MOST_LOCAL = (PAGE_SIZE - 12) * 64 // 255 - 23
_LEAST_LOCAL = (PAGE_SIZE - 12) * 32 // 255 - 23
_POINTER_SIZE = 4

#: A record begins with its header's length, and then a type for each column.
#: Ours all end in an integer (types 1 to 6, or 9) and a four-byte blob (type 20).
_RECORD_START = re.compile(
    b"|".join(
        rb"\x%02x(?=.{%d}[\x01-\x06\x09]\x14)" % (length, length - 3)
        for length in range(5, 21)
    ),
    re.DOTALL,
)
_NULL, _FLOAT, _FIRST_BLOB = 0, 7, 12
_CONSTANTS = {_NULL: None, 8: 0, 9: 1}
_NUMBER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, _FLOAT: 8}

Pages = Mapping[int, bytes]


class LogFrame(NamedTuple):
    """One page in the log."""

    number: int
    page: bytes
    ends_transaction: bool
    #: False for what is left of the log's earlier use, since it is written over.
    current: bool


def read_pages(path: Path) -> dict[int, bytes]:
    """By number. No connection of this process may be open: it would lose its locks."""
    with suppress(FileNotFoundError), path.open("rb") as file:
        return dict(enumerate(iter(lambda: file.read(PAGE_SIZE), b""), start=1))
    return {}


def read_frames(path: Path) -> Iterator[LogFrame]:
    with suppress(FileNotFoundError), path.open("rb") as file:
        log_salt = file.read(_LOG_HEADER_SIZE)[_LOG_SALT]
        while len(header := file.read(_FRAME_HEADER.size)) == _FRAME_HEADER.size:
            number, pages_after, salt = _FRAME_HEADER.unpack(header)
            yield LogFrame(
                number, file.read(PAGE_SIZE), pages_after > 0, salt == log_salt
            )


def without_log(path: Path) -> sqlite3.Connection:
    return _open_pages(read_pages(path))


def with_whole_log(path: Path) -> sqlite3.Connection:
    """A database in memory, with every frame of its log applied, sound or not."""
    pages, frames = read_pages(path), list(read_frames(Path(f"{path}-wal")))
    header_is_bad = not any(frame.current for frame in frames)
    for frame in frames:
        in_reach = frame.number <= len(pages) + len(frames)
        if (frame.current or header_is_bad) and in_reach:
            pages[frame.number] = frame.page
    return _open_pages(pages)


def cell_count(page: bytes) -> int:
    """How many rows the page says that it holds."""
    return int.from_bytes(page[_CELL_COUNT])


def rows_on(page: bytes, pages: Pages) -> Iterator[Row]:
    """Each sound row that begins on `page`. A long one goes on in `pages`."""
    for found in _RECORD_START.finditer(page):
        start = found.start()
        try:
            size = page[start] + sum(_sizes(page[start + 1 : start + page[start]]))
            row = _row_in(_payload(page, start, size, pages))
        except (LookupError, ValueError, struct.error):
            continue
        if row:
            yield row


def _open_pages(pages: Pages) -> sqlite3.Connection:
    numbers = range(1, max([1, *pages]) + 1)
    filled = (pages.get(number, b"").ljust(PAGE_SIZE, b"\0") for number in numbers)
    return connect_to_image(b"".join(filled))


@lru_cache(maxsize=1024)  # a log holds the same rows again and again
def _row_in(record: bytes) -> Row | None:
    place = record[0]
    header, columns = record[1:place], []
    for column_type, size in zip(_varints(header), _sizes(header), strict=True):
        columns.append(_value(column_type, record[place : place + size]))
        place += size
    for kind in TABLES:
        is_of_format_2 = kind is Manifest and len(kind._fields) == len(columns)
        if is_of_format_2 or len(kind._fields) + 1 == len(columns):
            with suppress(Damaged):
                row: Row = unsealed(kind, columns)
                return row
    return None


@lru_cache(maxsize=1024)
def _sizes(header: bytes) -> tuple[int, ...]:
    return tuple(map(_size, _varints(header)))


def _payload(page: bytes, start: int, size: int, pages: Pages) -> bytes:
    if size <= _MOST_LOCAL:
        return page[start : start + size]
    if size > len(pages) * PAGE_SIZE:
        raise ValueError("longer than its file")
    local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_SIZE - _POINTER_SIZE)
    if local > _MOST_LOCAL:
        local = _LEAST_LOCAL
    end = start + local
    parts, pointer = [page[start:end]], page[end : end + _POINTER_SIZE]
    for _ in range(local, size, PAGE_SIZE - _POINTER_SIZE):
        overflow = pages[int.from_bytes(pointer)]
        pointer = overflow[:_POINTER_SIZE]
        parts.append(overflow[_POINTER_SIZE:])
    return b"".join(parts)


def _varints(data: bytes) -> Iterator[int]:
    """Seven bits a byte; the eighth says that more follow."""
    value = 0
    for byte in data:
        value = value << 7 | byte & 0x7F
        if byte < 0x80:
            yield value
            value = 0


def _size(column_type: int) -> int:
    if column_type >= _FIRST_BLOB:
        return (column_type - _FIRST_BLOB) // 2
    return _NUMBER_SIZES.get(column_type, 0)


def _value(column_type: int, data: bytes) -> object:
    if column_type >= _FIRST_BLOB:
        is_text = column_type % 2
        return data.decode() if is_text else data
    if column_type == _FLOAT:
        return struct.unpack(">d", data)[0]
    if column_type in _NUMBER_SIZES:
        return int.from_bytes(data, signed=True)
    return _CONSTANTS[column_type]
