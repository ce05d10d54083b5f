"""The one way to write a file: whole and on the disk, or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

#: Who may read a file: its owner alone, or whoever the user's umask allows.
PRIVATE, ORDINARY = 0o600, 0o666


@contextmanager
def drafting(path: Path, mode: int = PRIVATE, replaces: bool = True) -> Iterator[Path]:
    """Gives an empty file to fill, which then becomes `path`."""
    draft = path.parent / f".{path.name}.{os.getpid()}.draft"
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=mode, exist_ok=False)
        yield draft
        flush(draft)
        if replaces or not path.exists():
            draft.replace(path)
            flush(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def flush(path: Path) -> None:
    """Wait until a file's content, or a folder's list of names, is on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
