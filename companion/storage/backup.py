"""Everything stored as one file, and the way back.

A backup is a database like the live one, with the settings among its notes.
"""

import shutil
import tempfile
import uuid
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from companion.engine.errors import BadInput
from companion.language.text import Plural, Text, Words, sentences
from companion.storage.club_records import DAMAGED_LEDGER, GAME, ClubRecords
from companion.storage.data_directory import (
    REPLACED,
    SETTINGS,
    is_no_place_to_save,
    size_of,
    unusable,
    unused_path,
)
from companion.storage.database import Database
from companion.storage.errors import Damaged
from companion.storage.formats import ledger_file
from companion.storage.notes import ATTACHMENTS, Notes
from companion.storage.opening import changeable_copy, is_our_kind, open_file
from companion.storage.rescue.copies import make_copy
from companion.storage.rescue.report import mark_as_told
from companion.storage.settings_file import (
    finish_staging,
    settle_settings,
    stage_settings,
)
from companion.storage.tags import Tags
from companion.storage.whole_files import drafting

_HEADER_SIZE = 100


def save_backup(database: Database, path: Path) -> Words:
    """One moment of the database, checked, in a file that only its owner can read."""
    with closing(changeable_copy(database)) as copy:
        copy.check()
        with copy.change() as change:
            _attach_files(copy)
            # Copied into place by hand, it must not be taken for the log's own file.
            change.manifest = change.manifest._replace(origin=uuid.uuid4().hex)
        image, contents = copy.as_file(), _contents(copy)
    try:
        _check_target(path, database.home)
        replaces = path.exists()
        with drafting(path.resolve()) as draft:
            draft.write_bytes(image)
    except OSError as error:
        raise BadInput(
            Text(
                "Cannot write {path}: {cause}. Check the folder and its free space.",
                path=str(path),
                cause=error.strerror or "",
            )
        ) from None
    saved = Text("Saved as {path}.", path=str(path))
    if replaces:
        saved = Text(
            "Saved as {path}, in place of the file that was there.", path=str(path)
        )
    return sentences(saved, contents)


def open_backup(path: Path) -> Database:
    """Checked whole. A database of any format will do."""
    try:
        with path.open("rb") as file:
            header = file.read(_HEADER_SIZE)
            if not is_our_kind(header):
                raise _no_backup(path)
            if size_of(Path(f"{path}-wal")):
                raise _has_log(path)
            return open_file(path) if path.is_file() else _open_stream(header, file)
    except OSError as error:
        raise BadInput(
            Text(
                "Cannot read {path}: {cause}. Check the file's name.",
                path=str(path),
                cause=error.strerror or "",
            )
        ) from None
    except (Damaged, MemoryError):
        raise BadInput(
            Text(
                "{path} is damaged, so nothing was restored. Use another backup.",
                path=str(path),
            )
        ) from None


def restore_backup(database: Database, backup: Database) -> Words:
    """All or nothing. What it replaces is saved first. The caller holds the lock."""
    home = database.home
    try:
        folder = unused_path(home, REPLACED)
        folder.mkdir(mode=0o700)
        save_backup(database, kept := folder / "backup.db")
        with database.change():
            _replace(database, backup)
    except OSError as error:
        raise _not_restored(unusable(home, error.strerror)) from None
    except BadInput as error:
        raise _not_restored(error) from None
    finally:
        finish_staging(home)
    mark_as_told(home)
    make_copy(home)
    return sentences(
        Text("The backup is restored."),
        _contents(database),
        Text("What it replaced is kept as the backup {path}.", path=str(kept)),
    )


def _attach_files(copy: Database) -> None:
    home, files = copy.home, {}
    settle_settings(home)
    try:
        ledger_file.read_in(copy)
        if (home / SETTINGS).exists():
            files[SETTINGS] = b64encode((home / SETTINGS).read_bytes()).decode()
    except OSError as error:
        raise unusable(home, f"{error.filename}: {error.strerror}") from None
    Notes(copy).set(ATTACHMENTS, files)


def _open_stream(header: bytes, rest: BinaryIO) -> Database:
    """By way of a file, since a pipe may bring more than the memory holds."""
    with tempfile.NamedTemporaryFile() as spool:
        spool.write(header)
        shutil.copyfileobj(rest, spool)
        spool.flush()
        return open_file(Path(spool.name))


def _replace(database: Database, backup: Database) -> None:
    club_before = ClubRecords(database).everything()
    database.replace_with(backup)
    attached = Notes(backup).get(ATTACHMENTS)
    if attached is None:
        # A bare database says nothing of settings, nor before format 3 of a club.
        if not backup.club():
            ClubRecords(database).put(club_before)
        return
    ledger_file.read_in_attached(database)
    settings = attached.get(SETTINGS)
    stage_settings(database, None if settings is None else b64decode(settings))


def _contents(database: Database) -> Words:
    games, tags = database.manifest().games, len(Tags(database).everything())
    counts = Text(
        "It holds {games} and {tags}.",
        games=Plural("{count} game", "{count} games", games),
        tags=Plural("{count} tag", "{count} tags", tags),
    )
    club = ClubRecords(database).everything()
    if club.get(DAMAGED_LEDGER):
        warning = Text("The club's ledger was damaged, so results may be missing.")
        return sentences(counts, warning)
    if any(key.startswith(GAME) for key in club):
        return sentences(counts, Text("It also holds the club's results."))
    return counts


def _not_restored(cause: BadInput) -> BadInput:
    return BadInput(sentences(Text("Nothing was restored."), cause.words))


def _check_target(path: Path, home: Path) -> None:
    if is_no_place_to_save(path, home) or (path.exists() and not path.is_file()):
        raise BadInput(
            Text(
                "A backup cannot take the place of {path}. Name a file, such as "
                "backup.db.",
                path=str(path),
            )
        )


def _no_backup(path: Path) -> BadInput:
    return BadInput(
        Text(
            "{path} is no backup, so nothing was restored. Name a file that "
            "`companion backup` or the menu has saved.",
            path=str(path),
        )
    )


def _has_log(path: Path) -> BadInput:
    return BadInput(
        Text(
            "The latest plays of {path} are in the log beside it, so nothing was "
            "restored. Set COMPANION_HOME to its folder, make a backup, and restore "
            "that.",
            path=str(path),
        )
    )
