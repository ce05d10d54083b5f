"""Serial readers that only ever send."""

import json
import math
import time
from collections.abc import Callable
from functools import reduce
from operator import xor
from pathlib import Path
from typing import Literal

from hardware.simulated.pty_device import PtyDevice
from hardware.simulated.uart import as_received


class SimulatedRdm6300(PtyDevice):
    """A 125 kHz module. The ID-12LA sends a tag once; the others repeat it."""

    REPEATS_EVERY = 0.065

    def __init__(
        self, path: Path, model: Literal["rdm6300", "clone", "id-12la"] = "rdm6300"
    ) -> None:
        super().__init__(path)
        self._model = model
        self._sent_at = 0.0

    def place(self, uid: str) -> None:
        super().place(uid)
        if self._model == "id-12la":
            self.send(self.frame(uid))

    def frame(self, uid: str) -> bytes:
        check = reduce(xor, bytes.fromhex(uid))
        ending = {
            "rdm6300": b"%02X" % check,
            "clone": bytes([check]),
            "id-12la": b"%02X\r\n" % check,
        }
        return b"\x02" + uid.encode() + ending[self._model] + b"\x03"

    def _step(self, received: bytes) -> None:
        is_due = time.monotonic() - self._sent_at >= self.REPEATS_EVERY
        if self._model != "id-12la" and is_due and (tags := self.tags):
            self._sent_at = time.monotonic()
            self.send(self.frame(tags[0]))


def memory_dump(uid: str) -> str:
    """What DumpInfo, the first example of miguelbalboa/rfid, prints for a card."""
    spaced = bytes.fromhex(uid).hex(" ").upper()
    dump = "Page  0  1  2  3\r\n  3   E1 10 12 00\r\n 10   00 00 00 00"
    return f"Card UID: {spaced}\r\nCard SAK: 08\r\n{dump}"


class SimulatedSketch(PtyDevice):
    """An Arduino that prints each card, once or for as long as it rests."""

    def __init__(
        self,
        path: Path,
        prints: Callable[[str], str] = memory_dump,
        baud: int = 9600,
        repeats_every: float = math.inf,
    ) -> None:
        super().__init__(path)
        self._prints = prints
        self._baud = baud
        self._repeats_every = repeats_every
        self._printed_at = 0.0

    def place(self, uid: str) -> None:
        self._print(uid)
        super().place(uid)

    def _step(self, received: bytes) -> None:
        is_due = time.monotonic() - self._printed_at >= self._repeats_every
        if is_due and (tags := self.tags):
            self._print(tags[-1])

    def _print(self, uid: str) -> None:
        self._printed_at = time.monotonic()
        line = f"{self._prints(uid)}\r\n".encode()
        self.send(as_received(line, self._baud, self.listening_at or self._baud))


class SimulatedSerialPad(PtyDevice):
    """The sketch of firmware_notes/serial_pad."""

    REPORTS_EVERY = 0.5

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._reported, self._reported_at = self.tags, 0.0

    def _step(self, received: bytes) -> None:
        lying, now = self.tags, time.monotonic()
        if lying != self._reported or now - self._reported_at >= self.REPORTS_EVERY:
            self._reported, self._reported_at = lying, now
            self.send(f"{json.dumps({'lying': lying})}\r\n".encode())
