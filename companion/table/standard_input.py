"""Lines from standard input, for a table with no dashboard."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress

from companion.table.typed_lines import LONGEST_LINE

#: Of a longer line, this many bytes are enough for it to be refused as too long.
_KEPT = 4 * (LONGEST_LINE + 1)


def standard_input_lines() -> Iterator[str]:
    """Reads the descriptor: a thread that held `sys.stdin`'s lock would abort exit."""
    pending = b""
    with suppress(OSError):
        while chunk := os.read(0, 65536):
            *lines, pending = re.split(rb"[\r\n]", pending + chunk)
            pending = pending[:_KEPT]
            yield from map(_decoded, lines)
    yield _decoded(pending)


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")
