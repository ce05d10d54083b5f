"""What systemd wants to hear, and the way to ask it to switch the Pi off."""

import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def power_off_flag() -> Path | None:
    """The unit switches the Pi off if we leave this file, so we need no privilege."""
    path = os.environ.get("COMPANION_POWER_OFF")
    return Path(path) if path else None


@contextmanager
def supervised(alive: Callable[[], bool]) -> Iterator[None]:
    """Says that we are ready, then feeds the watchdog while every part is `alive`."""
    stopping = threading.Event()
    every = int(os.environ.get("WATCHDOG_USEC") or 0) / 1e6 / 3

    def feed() -> None:
        while not stopping.wait(every):
            if alive():
                _notify("WATCHDOG=1")

    _notify("READY=1")
    if every:
        threading.Thread(target=feed, name="watchdog", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        _notify("STOPPING=1")


def _notify(state: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with (
            suppress(OSError),
            socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line,
        ):
            line.settimeout(1)
            line.sendto(
                state.encode(),
                "\0" + address[1:] if address.startswith("@") else address,
            )
