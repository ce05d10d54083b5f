"""Finds USB sticks: the appliance and desktops mount them under /media."""

import os
import re
from pathlib import Path

from companion.engine.errors import BadInput
from companion.language.text import Text, Words, sentences
from companion.storage.backup import save_backup
from companion.storage.data_directory import unused_path
from companion.storage.database import Database

MOUNTS = Path("/proc/self/mounts")
PLACES = (Path("/media"), Path("/run/media"))
#: How the kernel spells a space or a backslash in a path.
_OCTAL = re.compile(rb"\\([0-7]{3})")


def find_sticks() -> list[Path]:
    """Those that can be written. A mere folder would be on the SD card itself."""
    try:
        lines = MOUNTS.read_bytes().splitlines()
    except OSError:
        return []
    mounted = {_mount_point(line) for line in lines}
    return sorted(
        path
        for path in mounted
        if any(place in path.parents for place in PLACES) and os.access(path, os.W_OK)
    )


def save_to_stick(database: Database, stick: Path) -> Words:
    """Backups are numbered, since a Pi's clock may be wrong. None is written over."""
    if stick not in find_sticks():
        raise BadInput(Text("That stick is gone. Plug it in, and try again."))
    saved = save_backup(database, unused_path(stick, "companion-backup-{}.db"))
    return sentences(saved, Text("You can pull the stick out."))


def _mount_point(line: bytes) -> Path:
    _device, point, *_ = line.split(b" ")
    plain = _OCTAL.sub(lambda digits: bytes([int(digits[1], 8)]), point)
    return Path(os.fsdecode(plain))
