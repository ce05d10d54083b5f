"""Finds USB sticks: the appliance and desktops mount them under /media."""

import os
import re
from pathlib import Path

from companion.storage.data_directory import unused_path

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


def next_backup_on(stick: Path) -> Path:
    """Numbered, since a Pi's clock may be wrong. None is ever written over."""
    return unused_path(stick, "companion-backup-{}.db")


def _mount_point(line: bytes) -> Path:
    _device, point, *_ = line.split(b" ")
    plain = _OCTAL.sub(lambda digits: bytes([int(digits[1], 8)]), point)
    return Path(os.fsdecode(plain))
