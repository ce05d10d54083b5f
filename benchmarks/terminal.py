"""Runs the measured side of a benchmark in a process of its own, on a terminal.

An order is a line of text. A reply is a line of JSON, or else tells of a failure.
"""

import json
import os
import socket
import subprocess
import sys
import termios
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

REPLIES_WITHIN, ENDS_WITHIN = 900, 30
_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
_LAST_BYTES = 2000


class MeasuredSide:
    """The other process. If it fails, so does the order, with the cause."""

    def __init__(self, orders: socket.socket, terminal: int) -> None:
        self._orders = orders
        self._replies = orders.makefile()
        self._last_output = b""
        self._draining = threading.Thread(
            target=self._drain, args=[terminal], daemon=True
        )
        self._draining.start()

    def order(self, *words: object) -> Any:
        with suppress(ConnectionError):  # it has ended, and `reply` says why
            self._orders.sendall(f"{' '.join(map(str, words))}\n".encode())
        return self.reply()

    def reply(self) -> Any:
        line = ""
        with suppress(ConnectionError):
            line = self._replies.readline()
        if not line:
            self._draining.join(ENDS_WITHIN)
            raise RuntimeError(f"The measured side ended after: {self._last_output!r}")
        match reply := json.loads(line):
            case {"failure": failure}:
                raise RuntimeError(f"The measured side failed:\n{failure}")
        return reply

    def close(self) -> None:
        self._replies.close()
        self._orders.close()

    def _drain(self, terminal: int) -> None:
        with suppress(OSError):
            while output := os.read(terminal, 65536):
                self._last_output = (self._last_output + output)[-_LAST_BYTES:]


@contextmanager
def on_a_terminal(
    module: str,
    *arguments: str,
    env: Mapping[str, str] | None = None,
    size: tuple[int, int] = (100, 30),
    checkout: Path | None = None,
) -> Iterator[MeasuredSide]:
    """The module gets a socket's descriptor first. `size` is columns and lines."""
    near, far = os.openpty()
    termios.tcsetwinsize(far, size[::-1])
    ours, theirs = socket.socketpair()
    ours.settimeout(REPLIES_WITHIN)
    process = subprocess.Popen(
        [sys.executable, "-m", module, str(theirs.fileno()), *arguments],
        stdin=far,
        stdout=far,
        stderr=far,
        pass_fds=[theirs.fileno()],
        env={"PATH": os.environ["PATH"], **_TERMINAL, **(env or {})},
        cwd=checkout,
    )
    os.close(far)
    theirs.close()
    side = MeasuredSide(ours, near)
    try:
        yield side
    finally:
        side.close()
        process.terminate()
        process.wait(ENDS_WITHIN)
        os.close(near)
