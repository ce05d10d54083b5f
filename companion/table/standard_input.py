"""Lines from standard input, for a table with no dashboard."""

import os
import re
import select
import threading
from collections.abc import Iterator
from contextlib import suppress

from companion.table.typed_lines import LONGEST_LINE

#: Of a longer line, this many bytes are enough for it to be refused as too long.
_KEPT = 4 * (LONGEST_LINE + 1)


def standard_input_lines(over: threading.Event) -> Iterator[str]:
    """Reads the descriptor: a thread that held `sys.stdin`'s lock would abort exit."""
    pending = b""
    with suppress(OSError):
        while chunk := _next_chunk(over):
            *lines, pending = re.split(rb"[\r\n]", pending + chunk)
            pending = pending[:_KEPT]
            yield from map(_decoded, lines)
    yield _decoded(pending)


def _next_chunk(over: threading.Event) -> bytes:
    """A table that is over leaves the input to the next, as after a rescue."""
    select.select([0], [], [])
    return b"" if over.is_set() else os.read(0, 65536)


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", "replace")
