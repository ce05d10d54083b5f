"""Opens the data directory, and sees to it when its files are not as they were left."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from companion.engine.errors import BadInput
from companion.games.decks import is_control
from companion.language.language import ENGLISH
from companion.language.text import Text, Words
from companion.storage.data_directory import DATABASE, table_lock, unusable
from companion.storage.database import Database
from companion.storage.errors import Damaged, Exchanged, InUse, SetAside
from companion.storage.formats import ledger_file
from companion.storage.journal import Journal, StoredGame
from companion.storage.notes import Notes
from companion.storage.opening import open_for_reading, open_for_writing
from companion.storage.rescue import copies, steps
from companion.storage.tags import Tags

__all__ = ["SetAside", "Store", "open_store"]

Purpose = Literal["read", "write", "play"]


@dataclass(frozen=True)
class Store:
    """Everything that is kept between evenings."""

    home: Path
    journal: Journal
    tags: Tags
    notes: Notes
    #: For a backup or a restore, which take it whole, and for a club's records.
    database: Database

    def resting_uids(self, game: StoredGame | None) -> list[str]:
        """What must not count if it lies on the reader at a restart."""
        controls = [tag.uid for tag in self.tags.everything() if is_control(tag.word)]
        return controls + (self.journal.last_uids(game.id) if game else [])


def to_standard_error(words: Words) -> None:
    print(ENGLISH.say(words), file=sys.stderr, flush=True)


@contextmanager
def open_store(
    home: Path, purpose: Purpose = "read", tell: steps.Tell = to_standard_error
) -> Iterator[Store]:
    """Any number may read or write at once; only one may play.

    Damage, found now or in the block, is rescued, and `SetAside` then reports it.
    """

    def alone() -> AbstractContextManager[None]:
        return nullcontext() if purpose == "play" else table_lock(home)

    with table_lock(home) if purpose == "play" else nullcontext(), ExitStack() as stack:
        try:
            try:
                database = _open(home, purpose, alone())
            except Exchanged:
                with _mending(home, alone()):
                    tell(steps.adopt_copy(home))
                database = _open(home, purpose, alone())
            if purpose == "read":
                stack.callback(database.close)
            else:
                stack.callback(database.close_and_settle)
                stack.enter_context(copies.copying(home))
                _take_in_old_ledger(database)
            yield Store(
                home, Journal(database), Tags(database), Notes(database), database
            )
        except Damaged:
            copies.remember_damage(home)  # in case a running table is in the way
            with _mending(home, alone()):
                # First: at its close, SQLite would work the log into a file in place.
                steps.set_aside(home)
                stack.close()
                raise SetAside(steps.finish(home, tell)) from None


def _open(
    home: Path, purpose: Purpose, alone: AbstractContextManager[None]
) -> Database:
    if purpose != "read" and copies.damage_was_seen(home):
        raise Damaged
    if purpose == "read":
        return open_for_reading(home)
    return open_for_writing(home, while_migrating=alone)


def _take_in_old_ledger(database: Database) -> None:
    try:
        ledger_file.move_in(database)
    except OSError as error:
        raise unusable(database.home, f"{error.filename}: {error.strerror}") from None


@contextmanager
def _mending(home: Path, alone: AbstractContextManager[None]) -> Iterator[None]:
    try:
        with alone:
            yield
    except InUse:
        raise BadInput(
            Text(
                "{file} is damaged. Stop the running companion and start it again: "
                "it will keep the file aside and rescue what it can.",
                file=str(home / DATABASE),
            )
        ) from None
    except OSError as error:
        raise unusable(home, error.strerror) from None
