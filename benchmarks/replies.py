"""How the measured side of a benchmark answers `terminal`."""

import json
import socket
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

#: Seconds. Only a table that is stuck takes so long, however busy the machine is.
PAINTED_WITHIN = 300


@contextmanager
def replying(orders: socket.socket) -> Iterator[Callable[[object], None]]:
    """An error is sent too, since the dashboard swallows whatever is printed."""

    def reply(value: object) -> None:
        orders.sendall(json.dumps(value).encode() + b"\n")

    try:
        yield reply
    except Exception:
        reply({"failure": traceback.format_exc()})
