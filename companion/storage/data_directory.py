"""The data directory, and the lock that allows one table in it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from companion.engine.errors import BadInput


class InUse(BadInput):
    pass


def find_data_directory() -> Path:
    chosen = os.environ.get("COMPANION_HOME")
    return (
        Path(chosen).expanduser().absolute()
        if chosen
        else user_data_path("card-table-companion", False)
    )


def make_data_directory(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(home, error.strerror) from None


def unusable(home: Path, cause: object) -> BadInput:
    return BadInput(
        f"Cannot use the data directory {home}: {cause}. "
        "Free some space and make it writable, or set COMPANION_HOME to another directory."
    )


@contextmanager
def table_lock(home: Path) -> Iterator[None]:
    """The kernel frees the lock when its holder dies, so a pulled plug leaves none behind."""
    make_data_directory(home)
    lock = FileLock(home / "table.lock", timeout=0, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise InUse(
            f"Another companion is already running on {home}. Use that one, or stop it first."
        ) from None
    except OSError as error:
        raise unusable(home, error.strerror) from None
    try:
        yield
    finally:
        lock.release()
