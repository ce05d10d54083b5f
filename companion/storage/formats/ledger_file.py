"""Takes in `club/ledger.db`, where a club's records were kept before format 3."""

import json
import sqlite3
from base64 import b64decode
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.storage.club_records import (
    DAMAGED_LEDGER,
    GAME,
    NIGHT,
    SPELLINGS,
    ClubRecords,
)
from companion.storage.connections import SQLITE_ERRORS, connect, connect_to_image
from companion.storage.data_directory import (
    CLUB,
    LEDGER,
    REPLACED,
    move_files,
    unused_path,
)
from companion.storage.database import Database
from companion.storage.errors import Damaged
from companion.storage.formats.format_1 import require
from companion.storage.formats.pages import with_whole_log
from companion.storage.notes import ATTACHMENTS, Notes

_COPY = "ledger-copy.db"
#: Its name among the attachments of a backup.
_ATTACHED_LEDGER = f"{CLUB}/{LEDGER}"
_GARBLED = (Damaged, *SQLITE_ERRORS, ValueError, LookupError, TypeError)
_Shape = dict[str, type]
_REPORT: _Shape = {
    "id": str,
    "revision": int,
    "result": object,
    "number": int,
    "inputs": int,
    "imported": bool,
    "recent": bool,
}
_RESULT: _Shape = {"game": str, "placings": list, "sheet": str}
_PLACING: _Shape = {"name": str, "score": int, "place": int}

Records = dict[str, Any]


def move_in(database: Database) -> None:
    """The files go last, so that after a kill it is simply done again."""
    folder = database.home / CLUB
    read_in(database)
    if not _has_ledger(folder):
        return
    kept = unused_path(folder, REPLACED)
    kept.mkdir(mode=0o700, exist_ok=True)
    move_files(folder, kept, _COPY, LEDGER, f"{LEDGER}-wal", f"{LEDGER}-shm")


def read_in(database: Database) -> None:
    """Leaves the files as they are."""
    read_in_attached(database)  # a backup may have been put in place by hand
    folder = database.home / CLUB
    if not _has_ledger(folder):
        return
    path = folder / LEDGER
    # SQLite ends a log at its first bad frame, and says nothing.
    whole = _records(lambda: with_whole_log(path))
    trusted = _records(lambda: connect(f"{path.as_uri()}?mode=ro"))
    records = whole or trusted or _records(lambda: with_whole_log(folder / _COPY))
    if not whole or (trusted and trusted != whole):
        records[DAMAGED_LEDGER] = True
    _add(database, records)


def read_in_attached(database: Database) -> None:
    """The rows of a backup stop being one, and keep the ledger that it carried."""
    attached = Notes(database).get(ATTACHMENTS)
    if attached is None:
        return
    with database.change():
        if (ledger := attached.get(_ATTACHED_LEDGER)) is not None:
            records = _records(lambda: connect_to_image(b64decode(ledger)))
            _add(database, records or {DAMAGED_LEDGER: True})
        Notes(database).set(ATTACHMENTS, None)


def _has_ledger(folder: Path) -> bool:
    return (folder / LEDGER).exists() or (folder / _COPY).exists()


def _add(database: Database, records: Records) -> None:
    """What is there already stands: an earlier version may have run here since."""
    with database.change():
        held = ClubRecords(database).everything()
        numbers = [held[key]["number"] for key in held if key.startswith(GAME)]
        taken = max(numbers, default=0)
        new = {key: value for key, value in records.items() if key not in held}
        for key in new:
            if key.startswith(GAME):
                new[key]["number"] += taken
        ClubRecords(database).put(new)


def _records(opener: Callable[[], sqlite3.Connection]) -> Records:
    """Empty if the file is damaged. It has no checksums, so not all damage is seen."""
    with suppress(*_GARBLED), closing(opener()) as old:
        if old.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise Damaged
        spellings = dict(old.execute("SELECT other, name FROM spellings"))
        [(night,)] = old.execute("SELECT coalesce(max(number), 1) FROM nights")
        require(str, *spellings, *spellings.values())
        return _games(old) | {SPELLINGS: spellings, NIGHT: {"number": night}}
    return {}


def _games(old: sqlite3.Connection) -> Records:
    games: Records = {}
    rows = old.execute("SELECT number, id, night, has_ended, struck, sheets FROM games")
    for number, game_id, night, has_ended, struck, sheets in rows:
        require(int, night)
        games[GAME + game_id] = {
            "number": number,
            "night": night,
            "has_ended": bool(has_ended),
            "struck": bool(struck),
            "struck_with_table": False,
            "sheets": str.split(sheets),
            "reports": {},
        }
    for source, game_id, text in old.execute(
        "SELECT source, game, report FROM reports"
    ):
        require(str, source)
        games[GAME + game_id]["reports"][source] = _report(json.loads(text))
    if not all(game["reports"] for game in games.values()):
        raise Damaged
    return games


def _report(report: Any) -> Any:
    """Only its shape is checked, and no limit: whatever was stored must load."""
    _require_fields(report, _REPORT)
    if (result := report["result"]) is not None:
        _require_fields(result, _RESULT)
        for placing in result["placings"]:
            _require_fields(placing, _PLACING)
    return report


def _require_fields(fields: Any, kinds: _Shape) -> None:
    if set(fields) != set(kinds):
        raise Damaged
    for name, kind in kinds.items():
        require(kind, fields[name])
