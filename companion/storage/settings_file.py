"""Lets `settings.toml` change at the very moment at which a restore counts.

The new file waits beside the old, under a name that the restore's transaction notes.
Once it is noted, whoever reads the settings next puts it in place. So a kill leaves
the old settings with the old games, or the new with the new.
"""

import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from companion.storage.data_directory import SETTINGS, unusable
from companion.storage.errors import Damaged
from companion.storage.whole_files import drafting, flush

if TYPE_CHECKING:  # every command reads the settings, and few need the database
    from companion.storage.database import Database

_NOTE = "restored settings"
_WAITING = "settings-restored-{}"
#: Ends the name of the waiting file if the backup has no settings.
_NONE = ".none"


def stage_settings(database: "Database", content: bytes | None) -> None:
    """Call it within the restore's transaction."""
    from companion.storage.notes import Notes

    name = _WAITING.format(uuid.uuid4().hex)
    if content is None:
        name += _NONE
    with drafting(database.home / name) as draft:
        draft.write_bytes(content or b"")
    Notes(database).set(_NOTE, name)


def settle_settings(home: Path) -> None:
    """Call it before the settings are read."""
    if not _waiting_files(home):
        return
    from companion.storage.notes import Notes
    from companion.storage.opening import open_for_reading

    # Damage is left to whoever opens the store next.
    with suppress(Damaged), closing(open_for_reading(home)) as database:
        noted = Notes(database).get(_NOTE)
        for waiting in _waiting_files(home):
            if waiting.name == noted:
                _put_in_place(waiting)


def finish_staging(home: Path) -> None:
    """Also clears away those of restores that never counted. Needs the table's lock."""
    settle_settings(home)
    for waiting in _waiting_files(home):
        waiting.unlink()


def _waiting_files(home: Path) -> list[Path]:
    with suppress(OSError):
        return list(home.glob(_WAITING.format("*")))
    return []


def _put_in_place(waiting: Path) -> None:
    home = waiting.parent
    try:
        if waiting.suffix == _NONE:
            (home / SETTINGS).unlink(missing_ok=True)
            waiting.unlink()
        else:
            waiting.replace(home / SETTINGS)
        flush(home)
    except FileNotFoundError:
        return  # another process was quicker
    except OSError as error:
        raise unusable(home, error.strerror) from None
