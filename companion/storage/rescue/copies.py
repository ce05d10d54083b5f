"""Automatic copies of the database, from which a rescue fills its gaps."""

import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.engine.errors import BadInput
from companion.storage.data_directory import COPIES, DATABASE, list_copies, size_of
from companion.storage.errors import Damaged
from companion.storage.opening import is_small, open_for_reading
from companion.storage.whole_files import drafting

KEPT = 3
SECONDS_TO_FIRST = 20
SECONDS_BETWEEN = 600
#: A large database is copied less often, to spare the SD card.
_BYTES_A_SECOND = 20_000
#: Left when damage is seen beside a running table, so that the next start rescues.
_DAMAGE_SEEN = "damage-seen"


class _Cancelled(Exception):
    pass


@contextmanager
def copying(home: Path) -> Iterator[None]:
    """Copies now and then in the background, so that no tap waits for it."""
    over = threading.Event()

    def carry_on() -> None:
        if over.is_set():
            raise _Cancelled

    def copy_now_and_then() -> None:
        pause: float = SECONDS_TO_FIRST
        with suppress(_Cancelled):
            while not over.wait(pause):
                make_copy(home, carry_on)
                pause = max(SECONDS_BETWEEN, size_of(home / DATABASE) / _BYTES_A_SECOND)

    thread = threading.Thread(target=copy_now_and_then, name="copier", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
    if (home / DATABASE).exists() and is_small(home):
        make_copy(home)


def make_copy(home: Path, carry_on: Callable[[], None] = lambda: None) -> None:
    """If anything has changed. Only a copy that passes every check ousts an older."""
    # With no room for a copy, the game matters more.
    with suppress(OSError, BadInput):
        try:
            _make_copy(home, carry_on)
        except Damaged:
            remember_damage(home)


def remember_damage(home: Path) -> None:
    with suppress(OSError):
        (home / _DAMAGE_SEEN).touch(mode=0o600)


def damage_was_seen(home: Path) -> bool:
    return (home / _DAMAGE_SEEN).exists()


def forget_damage(home: Path) -> None:
    (home / _DAMAGE_SEEN).unlink(missing_ok=True)


def _make_copy(home: Path, carry_on: Callable[[], None]) -> None:
    folder = home / COPIES
    with closing(open_for_reading(home)) as database, database.snapshot() as manifest:
        digests = (manifest.tags_digest, manifest.notes_digest, manifest.club_digest)
        is_empty = not (manifest.games or any(digests))
        if is_empty or manifest.revision in list_copies(home):
            return
        folder.mkdir(mode=0o700, exist_ok=True)
        for left_by_a_kill in folder.glob(".*.draft*"):
            left_by_a_kill.unlink()
        with (
            drafting(folder / f"{manifest.revision}.db") as draft,
            closing(database.copy(draft.as_uri(), carry_on)) as copy,
        ):
            copy.check(carry_on)
    for old in list(list_copies(home).values())[:-KEPT]:
        old.unlink()
