"""Connects to SQLite, and tells which of its errors mean damage."""

import re
import sqlite3

from companion.storage.errors import Damaged

#: A garbled name in the file can fail while SQLite's own message is decoded.
SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)
#: Where the file's header says whether it has a write-ahead log.
_LOG_MODE = slice(18, 20)
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_CONSTRAINT,
)
_GARBLED = re.compile(r"no such (table|column)|unsupported file format|decode")


def connect(address: str) -> sqlite3.Connection:
    return sqlite3.connect(
        address, uri=True, isolation_level=None, check_same_thread=False, timeout=10
    )


def connect_to_image(image: bytes) -> sqlite3.Connection:
    """Open the content of a database file in memory."""
    connection = connect(":memory:")
    # SQLite cannot open an image that expects a log.
    connection.deserialize(with_log(image, False))
    return connection


def as_damage(error: Exception) -> Damaged | None:
    """Only what the file's content explains: a sound one must never be set aside."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _DAMAGE_CODES or _GARBLED.search(str(error)):
        return Damaged()
    return None


def with_log(image: bytes, is_logged: bool) -> bytes:
    """The content of a database file, marked as having a write-ahead log or not."""
    marked = bytearray(image)
    marked[_LOG_MODE] = b"\2\2" if is_logged else b"\1\1"
    return bytes(marked)
