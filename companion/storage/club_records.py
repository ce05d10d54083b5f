"""What a club remembers. It is checked, backed up and rescued like the games."""

import json
from collections.abc import Mapping
from typing import Any

from companion.storage.database import Database
from companion.storage.formats.rows import ClubRow, digest

#: The key of a game is this, and its id.
GAME = "game/"
NIGHT, SPELLINGS, TABLES = "night", "spellings", "tables"
#: True if the ledger file of an earlier version was damaged when it was taken in.
DAMAGED_LEDGER = "damaged ledger"


class ClubRecords:
    """JSON values by key. None is removed, or a rescue would find an older version."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def everything(self) -> dict[str, Any]:
        return {row.name: json.loads(row.value) for row in self._database.club()}

    def put(self, values: Mapping[str, Any]) -> None:
        rows = [ClubRow(key, json.dumps(value)) for key, value in values.items()]
        with self._database.change() as change:
            replaced = [
                old
                for key in values
                for old in self._database.select(ClubRow, "WHERE name = ?", key)
            ]
            change.put(rows)
            total = change.manifest.club_digest - digest(replaced) + digest(rows)
            change.manifest = change.manifest._replace(club_digest=total)
