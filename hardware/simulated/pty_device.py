"""A serial device on the far end of a pty."""

import os
import select
import termios
import threading
import tty
from contextlib import suppress
from pathlib import Path
from typing import Self

_BAUDS = {
    getattr(termios, f"B{baud}"): baud for baud in (4800, 9600, 19200, 57600, 115200)
}


class PtyDevice:
    """`path` is a link that survives replugging, as one in /dev/serial/by-id does."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.tags: tuple[str, ...] = ()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *_error: object) -> None:
        self.unplug()

    @property
    def listening_at(self) -> int | None:
        """The speed that the Pi has set on its end, if it is a usual one."""
        *_flags, speed, _output_speed, _characters = termios.tcgetattr(self._far)
        return _BAUDS.get(speed)

    def place(self, uid: str) -> None:
        self.tags = (*self.tags, uid)

    def lift(self, uid: str) -> None:
        self.tags = tuple(other for other in self.tags if other != uid)

    def plug(self) -> None:
        self._near, self._far = os.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self.path.symlink_to(os.ttyname(self._far))
        self._plugged = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def unplug(self) -> None:
        if self._thread:
            self._plugged = False
            self._thread.join(5)
            self._thread = None
            self.path.unlink()
            os.close(self._near)
            os.close(self._far)

    def send(self, data: bytes) -> None:
        # If nobody is reading, it is lost: a wire holds nothing back.
        with suppress(BlockingIOError):
            os.write(self._near, data)

    def _step(self, received: bytes) -> None:
        """Called for bytes from the Pi, and every few milliseconds without."""

    def _run(self) -> None:
        while self._plugged:
            readable, _, _ = select.select([self._near], [], [], 0.005)
            self._step(os.read(self._near, 1024) if readable else b"")
