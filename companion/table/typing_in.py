"""Lines from standard input, for a table with no dashboard."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from companion.table.router import LONGEST_LINE


def typed_lines() -> Iterator[str]:
    """Reads the descriptor itself: a thread that holds `sys.stdin`'s lock would abort Python's exit."""
    pending = b""
    with suppress(OSError):
        while chunk := os.read(0, 65536):
            *lines, pending = re.split(rb"[\r\n]", pending + chunk)
            pending = pending[
                : 4 * LONGEST_LINE + 4
            ]  # enough to be refused as too long
            yield from map(_decoded, lines)
    yield _decoded(pending)


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")
