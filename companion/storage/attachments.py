"""The other files of the data directory that a backup carries, among its notes."""

import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing, suppress
from pathlib import Path

from companion.storage.connections import connect
from companion.storage.database import Database
from companion.storage.notes import Notes
from companion.storage.whole_files import drafting

CLUB_LEDGER = "club/ledger.db"
#: Not the phones' secret or the broker's passwords, which belong to one machine.
ATTACHED = ("settings.toml", CLUB_LEDGER)
_NOTE = "attachments"


def attach(copy: Database, home: Path) -> list[str]:
    """Gives the names of those that there are."""
    present = (name for name in ATTACHED if (home / name).exists())
    files = {name: b64encode(_content(home / name)).decode() for name in present}
    Notes(copy).set(_NOTE, files)
    return list(files)


def detach(copy: Database) -> dict[str, bytes]:
    """Takes them out of the database."""
    files = Notes(copy).get(_NOTE, {})
    Notes(copy).set(_NOTE, None)
    return {name: b64decode(files[name]) for name in ATTACHED if name in files}


def put_back(files: dict[str, bytes], home: Path) -> None:
    for name, content in files.items():
        path = home / name
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with drafting(path) as draft:
            draft.write_bytes(content)
            for log in path.parent.glob(f"{path.name}-*"):
                log.unlink()


def _content(path: Path) -> bytes:
    """A database may be in use, so SQLite is asked for one moment of it."""
    if path.suffix == ".db":
        with (
            suppress(sqlite3.Error),
            closing(connect(f"{path.as_uri()}?mode=ro")) as connection,
        ):
            return connection.serialize()
    return path.read_bytes()
