"""Small things to remember between evenings, such as who played last."""

import json
from typing import Any

from companion.storage.database import Database
from companion.storage.formats.rows import NoteRow, digest

#: Only a backup has this note: files by name, in base 64. Not the phones' secret or
#: the broker's passwords, which belong to one machine.
ATTACHMENTS = "attachments"


class Notes:
    """JSON values by name. They are checked, backed up and rescued like the games."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        stored = {row.name: row.value for row in self._database.notes()}
        value = json.loads(stored.get(name, "null"))
        return default if value is None else value

    def set(self, name: str, value: Any) -> None:
        """None forgets the note. Setting what is there already writes nothing."""
        note = NoteRow(name, json.dumps(value))
        if note.value == json.dumps(self.get(name)):
            return
        with self._database.change() as change:
            others = [row for row in self._database.notes() if row.name != name]
            change.put([note])
            change.manifest = change.manifest._replace(
                notes_digest=digest([*others, note])
            )
