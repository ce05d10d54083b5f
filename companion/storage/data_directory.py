"""The data directory, why it may be unusable, and the lock that allows one table."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from companion.engine.errors import BadInput
from companion.language.text import Text
from companion.storage.errors import InUse
from companion.storage.whole_files import flush

DATABASE = "companion.db"
#: SQLite's write-ahead log, and its index of that log.
LOG, LOG_INDEX = f"{DATABASE}-wal", f"{DATABASE}-shm"
RECEIPT = "companion.receipt"
COPIES, CLUB, SETTINGS = "copies", "club", "settings.toml"
PAIRING, BROKER = "pairing.json", f"{CLUB}/broker"
#: Where a club's records were kept before format 3.
LEDGER = "ledger.db"
#: Where a restore, or a copy put in place by hand, leaves what was there before.
REPLACED = "replaced-{}"
#: Where a rescue keeps the damaged files, and its name until all of them are in it.
DAMAGED, MOVING = "damaged-{}", "damaged-moving"
#: This file is in that folder until the rescue is complete.
UNFINISHED = "rescue-unfinished"
_LOCK = "table.lock"
LIVE_FILES = (DATABASE, LOG, LOG_INDEX, RECEIPT, _LOCK)


def find_data_directory() -> Path:
    if chosen := os.environ.get("COMPANION_HOME"):
        home = Path(chosen).expanduser().absolute()
    else:
        home = user_data_path("card-table-companion", False)
    if os.access(home, os.F_OK) and home.is_dir() and not os.access(home, os.X_OK):
        raise unusable(home, "Permission denied")
    return home


def is_no_place_to_save(path: Path, home: Path) -> bool:
    """Whether a file that is saved there would replace what the companion keeps."""
    target = path.resolve()
    # Among the automatic copies, a number in a new name would be taken for a revision.
    kept = (*LIVE_FILES, SETTINGS, PAIRING, COPIES, BROKER, f"{CLUB}/{LEDGER}")
    is_kept = any(target.is_relative_to((home / name).resolve()) for name in kept)
    return is_kept or target.is_dir()


def make_data_directory(home: Path) -> None:
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unusable(home, error.strerror) from None


def unusable(home: Path, cause: object) -> BadInput:
    return wrong_owner(home) or BadInput(
        Text(
            "Cannot use the data directory {home}: {cause}. Free some space and make "
            "it writable, or set COMPANION_HOME to another directory.",
            home=str(home),
            cause=str(cause),
        )
    )


def wrong_owner(home: Path) -> BadInput | None:
    """The error to raise if another user's file is in the way, as after a `sudo`."""
    for path in (home, *(home / name for name in LIVE_FILES)):
        with suppress(OSError):
            owner, me = path.stat().st_uid, os.geteuid()
            if owner != me and not os.access(path, os.R_OK | os.W_OK):
                return BadInput(
                    Text(
                        "Cannot use {path}: it belongs to the user {owner}, and the "
                        "companion runs as {user}. Run: sudo chown -R {user} {home}",
                        path=str(path),
                        owner=_user(owner),
                        user=_user(me),
                        home=shlex.quote(str(home)),
                    )
                )
    return None


def size_of(path: Path) -> int:
    """0 if there is no such file."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def list_copies(home: Path) -> dict[int, Path]:
    """The automatic copies by revision, oldest first."""
    paths = (home / COPIES).glob("*.db")
    found = {int(path.stem): path for path in paths if path.stem.isdecimal()}
    return dict(sorted(found.items()))


def unfinished_rescues(home: Path) -> list[Path]:
    return [path.parent for path in home.glob(f"{DAMAGED.format('*')}/{UNFINISHED}")]


def unused_path(folder: Path, pattern: str) -> Path:
    """The first free name, counting from 1 in the place of `{}`."""
    paths = (folder / pattern.format(number) for number in count(1))
    return next(path for path in paths if not path.exists())


def move_files(source: Path, target: Path, *names: str) -> None:
    """Those that there are, in that order."""
    for name in names:
        with suppress(FileNotFoundError):
            (source / name).rename(target / name)
    flush(target)
    flush(source)


@contextmanager
def table_lock(home: Path) -> Iterator[None]:
    """The kernel frees it when its holder dies, so a pulled plug leaves none behind."""
    from filelock import FileLock, Timeout  # slow to import, and few commands lock

    make_data_directory(home)
    lock = FileLock(home / _LOCK, timeout=0, mode=0o600)
    try:
        lock.acquire()
    except Timeout:
        raise InUse(
            Text(
                "Another companion is already running on {home}. "
                "Use that one, or stop it first.",
                home=str(home),
            )
        ) from None
    except OSError as error:
        raise unusable(home, error.strerror) from None
    try:
        yield
    finally:
        lock.release()


def _user(uid: int) -> str:
    import pwd

    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)
