"""Runs the measured side of a benchmark in a process of its own, on a terminal."""

import json
import os
import socket
import subprocess
import sys
import termios
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

#: Sends an order, and gives the reply.
Order = Callable[[object], Any]
REPLIES_WITHIN = 900


@contextmanager
def on_a_terminal(
    module: str, *arguments: str, env: Mapping[str, str] | None = None
) -> Iterator[Order]:
    """The module gets a socket's descriptor first. Both ways, a line is JSON."""
    near, far = os.openpty()
    termios.tcsetwinsize(far, (30, 100))
    ours, theirs = socket.socketpair()
    ours.settimeout(REPLIES_WITHIN)
    process = subprocess.Popen(
        [sys.executable, "-m", module, str(theirs.fileno()), *arguments],
        stdin=far,
        stdout=far,
        stderr=far,
        pass_fds=[theirs.fileno()],
        env={**os.environ, "TERM": "xterm-256color", **(env or {})},
    )
    os.close(far)
    theirs.close()
    threading.Thread(target=_drain, args=[near], daemon=True).start()

    def order(what: object) -> Any:
        ours.sendall(json.dumps(what).encode() + b"\n")
        return json.loads(replies.readline())

    try:
        with ours, ours.makefile() as replies:
            yield order
    finally:
        process.terminate()
        process.wait(30)
        os.close(near)


def _drain(terminal: int) -> None:
    with suppress(OSError):
        while os.read(terminal, 65536):
            pass
