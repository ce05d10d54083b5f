"""Input devices: the kernel's event records on a pipe, read by evdev's own code."""

import errno
import os
import struct
import time
from collections.abc import Iterator
from typing import Any, Self

from evdev.eventio import EventIO

_EVENT = struct.Struct("llHHi")
_SYNC, _KEY, _SCAN = 0, 1, 4
_ENTER = 28


class SimulatedInputDevice(EventIO):
    """`open` stands where `evdev.InputDevice` would. Its ioctls need a kernel, so they are imitated."""

    def __init__(self, capabilities: dict[int, list[Any]]) -> None:
        self.fd, self._kernel = os.pipe()
        os.set_blocking(self.fd, False)
        self.grabbed = False
        self._capabilities = capabilities
        self._plugged = True

    def report(self, *events: tuple[int, int, int]) -> None:
        now = divmod(time.time_ns() // 1000, 1_000_000)
        os.write(
            self._kernel,
            b"".join(_EVENT.pack(*now, *event) for event in (*events, (_SYNC, 0, 0))),
        )

    def unplug(self) -> None:
        self._plugged = False
        self.report()

    def plug(self) -> None:
        self._plugged = True

    def open(self, path: str) -> Self:
        if not self._plugged:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return self

    def capabilities(self) -> dict[int, list[Any]]:
        return self._capabilities

    def grab(self) -> None:
        self.grabbed = True

    def read(self) -> Iterator[Any]:
        if not self._plugged:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        yield from super().read()

    def close(self) -> None:
        self.grabbed = False


class SimulatedUsbReader(SimulatedInputDevice):
    def __init__(self) -> None:
        super().__init__({_KEY: list(range(1, 100))})

    def place(self, uid: str) -> None:
        for code in (
            *(
                int(digit) + 1 if digit != "0" else 11
                for digit in f"{int(uid[:8], 16):010d}"
            ),
            _ENTER,
        ):
            self.report((_SCAN, 4, 0x70000), (_KEY, code, 1))
            self.report((_KEY, code, 0))

    def lift(self, uid: str) -> None:
        """It says nothing when a card leaves."""
