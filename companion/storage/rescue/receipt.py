"""A copy of the manifest outside the database, written after each change.

A log that is cut short, or gone, looks to SQLite like a sound and older database.
The receipt knows better. It is never flushed, so it costs a tap no time; after a
power cut it may be behind the database, but it is never ahead.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.storage.data_directory import RECEIPT
from companion.storage.errors import Damaged
from companion.storage.formats.rows import Manifest, sealed, unsealed

#: Always the same, so that writing it again needs no new room on the disk.
_SIZE = 256


class Receipt(NamedTuple):
    manifest: Manifest
    #: The database file held everything, with nothing waiting in a log.
    settled: bool = False


def read_receipt(home: Path) -> Receipt | None:
    """None if it is missing or damaged, which loses nothing."""
    try:
        with (home / RECEIPT).open("rb") as file:
            settled, checksum, *values = json.loads(file.read(_SIZE))
        return Receipt(unsealed(Manifest, [*values, bytes.fromhex(checksum)]), settled)
    except (OSError, ValueError, TypeError, Damaged):
        return None


def write_receipt(home: Path, receipt: Receipt) -> None:
    *values, checksum = sealed(receipt.manifest)
    text = json.dumps([receipt.settled, checksum.hex(), *values]).ljust(_SIZE)
    # The change is stored by now, so a failure here must not refuse it.
    with suppress(OSError):
        descriptor = os.open(home / RECEIPT, os.O_WRONLY | os.O_CREAT, 0o600)
        try:
            os.write(descriptor, text.encode())
        finally:
            os.close(descriptor)
