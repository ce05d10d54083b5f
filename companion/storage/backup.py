"""Everything stored as one file, and the way back.

A backup is a database like the live one, with a few files among its notes.
"""

import uuid
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.language.text import Plural, Text, Words, sentences
from companion.storage.attachments import (
    ATTACHED,
    CLUB_LEDGER,
    attach,
    detach,
    put_back,
)
from companion.storage.data_directory import (
    COPIES,
    LIVE_FILES,
    REPLACED,
    size_of,
    unusable,
    unused_path,
)
from companion.storage.database import Database
from companion.storage.errors import Damaged
from companion.storage.opening import is_our_kind, open_image
from companion.storage.rescue.copies import make_copy
from companion.storage.rescue.report import mark_as_told
from companion.storage.tags import Tags
from companion.storage.whole_files import drafting


class Contents(NamedTuple):
    games: int
    tags: int
    has_a_club: bool

    def words(self) -> Words:
        counts = Text(
            "It holds {games} and {tags}.",
            games=Plural("{count} game", "{count} games", self.games),
            tags=Plural("{count} tag", "{count} tags", self.tags),
        )
        club = Text("It also holds the club's results.")
        return sentences(counts, club if self.has_a_club else None)


def save_backup(database: Database, path: Path) -> Words:
    """One moment of the database, checked, in a file that only its owner can read."""
    with closing(database.copy()) as copy:
        copy.check()
        try:
            attached = attach(copy, database.home)
        except OSError as error:
            raise unusable(
                database.home, f"{error.filename}: {error.strerror}"
            ) from None
        with copy.change() as change:
            # Copied into place by hand, it must not be taken for the log's own file.
            change.manifest = change.manifest._replace(origin=uuid.uuid4().hex)
        image, contents = copy.as_file(), _contents(copy, attached)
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
    return sentences(saved, contents.words())


def open_backup(path: Path) -> Database:
    """In memory, and checked whole. A database of any format will do."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
            if not is_our_kind(header):
                raise _no_backup(path)
            image = header + file.read()
        if size_of(Path(f"{path}-wal")):
            raise _has_log(path)
        return open_image(image, path)
    except OSError as error:
        raise BadInput(
            Text(
                "Cannot read {path}: {cause}. Check the file's name.",
                path=str(path),
                cause=error.strerror or "",
            )
        ) from None
    except Damaged:
        raise BadInput(
            Text(
                "{path} is damaged, so nothing was restored. Use another backup.",
                path=str(path),
            )
        ) from None


def restore_backup(database: Database, backup: Database) -> Words:
    """What it replaces is first saved as a backup. The caller holds the lock."""
    home = database.home
    try:
        folder = unused_path(home, REPLACED)
        folder.mkdir(mode=0o700)
        save_backup(database, kept := folder / "backup.db")
        with closing(backup.copy()) as source:
            files = detach(source)
            database.replace_with(source)
        put_back(files, home)
    except OSError as error:
        raise unusable(home, error.strerror) from None
    mark_as_told(home)
    make_copy(home)
    return sentences(
        Text("The backup is restored."),
        _contents(database, files).words(),
        Text("What it replaced is kept as the backup {path}.", path=str(kept)),
    )


def _contents(database: Database, files: Collection[str]) -> Contents:
    tags = Tags(database).everything()
    return Contents(database.manifest().games, len(tags), CLUB_LEDGER in files)


def _check_target(path: Path, home: Path) -> None:
    live = {(home / name).resolve() for name in (*LIVE_FILES, *ATTACHED)}
    # Among the automatic copies, a number in its name would be taken for a revision.
    is_ours = (
        path.resolve() in live or path.resolve().parent == (home / COPIES).resolve()
    )
    if is_ours or (path.exists() and not path.is_file()):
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
