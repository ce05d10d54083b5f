"""Input devices: the kernel's event records on a pipe, read by evdev's own code."""

import errno
import os
import struct
import time
from collections.abc import Callable, Iterator
from typing import Any, Self

from evdev import ecodes
from evdev.eventio import EventIO

_EVENT = struct.Struct("llHHi")
_SYNC, _KEY, _SCAN = 0, 1, 4
_KEY_NAMES = {"\n": "ENTER", ",": "COMMA"}


class SimulatedInputDevice(EventIO):
    """`open` stands where `evdev.InputDevice` would. Its ioctls are imitated."""

    def __init__(self, capabilities: dict[int, list[Any]]) -> None:
        self.fd, self._kernel = os.pipe()
        os.set_blocking(self.fd, False)
        self.grabbed = False
        self._capabilities = capabilities
        self._plugged = True

    def report(self, *events: tuple[int, int, int]) -> None:
        now = divmod(time.time_ns() // 1000, 1_000_000)
        records = [_EVENT.pack(*now, *event) for event in (*events, (_SYNC, 0, 0))]
        os.write(self._kernel, b"".join(records))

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


def ten_digits(uid: str) -> str:
    return f"{int(uid[:8], 16):010d}"


class SimulatedUsbReader(SimulatedInputDevice):
    """Types what `types` makes of each card's UID, then Enter."""

    def __init__(self, types: Callable[[str], str] = ten_digits) -> None:
        super().__init__({_KEY: list(range(1, 100))})
        self._types = types

    def place(self, uid: str) -> None:
        for character in f"{self._types(uid)}\n":
            code = ecodes.ecodes[f"KEY_{_KEY_NAMES.get(character, character)}"]
            self.report((_SCAN, 4, 0x70000), (_KEY, code, 1))
            self.report((_KEY, code, 0))

    def lift(self, uid: str) -> None:
        """It says nothing when a card leaves."""
