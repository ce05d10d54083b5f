"""Serial readers, each on the far end of a pty. `path` is a link that survives replugging, as by-id does."""

import os
import select
import threading
import time
import tty
from contextlib import suppress
from functools import reduce
from operator import xor
from pathlib import Path
from typing import Literal, Self


class PtyDevice:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.tags: tuple[str, ...] = ()
        self._thread: threading.Thread | None = None

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *_error: object) -> None:
        self.unplug()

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
        with suppress(
            BlockingIOError
        ):  # nobody is reading, and a wire holds nothing back
            os.write(self._near, data)

    def _step(self, received: bytes) -> None:
        """Called for bytes from the Pi, and every few milliseconds without."""

    def _run(self) -> None:
        while self._plugged:
            self._step(
                os.read(self._near, 1024)
                if select.select([self._near], [], [], 0.005)[0]
                else b""
            )


class SimulatedRdm6300(PtyDevice):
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
        if (
            self._model != "id-12la"
            and (tags := self.tags)
            and time.monotonic() - self._sent_at >= self.REPEATS_EVERY
        ):
            self._sent_at = time.monotonic()
            self.send(self.frame(tags[0]))


class SimulatedSketch(PtyDevice):
    """An Arduino that prints each new card among its chatter."""

    def place(self, uid: str) -> None:
        spaced = bytes.fromhex(uid).hex(" ").upper()
        dump = "Page  0  1  2  3\r\n  3   E1 10 12 00\r\n 10   00 00 00 00"
        self.send(f"Card UID: {spaced}\r\nCard SAK: 08\r\n{dump}\r\n".encode())


class SimulatedPn532(PtyDevice):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        #: How many of the next replies stop halfway.
        self.cut_off = 0
        self.sag()

    def plug(self) -> None:
        self.sag()
        super().plug()

    def sag(self) -> None:
        self._awake = self._configured = self._gives_up = False
        self._pending = b""
        self._listed: set[str] = set()

    def _step(self, received: bytes) -> None:
        self._pending += received
        self._awake = self._awake or b"\x55\x55\x00" in self._pending
        while (start := self._pending.find(b"\x00\xff")) >= 0 and len(
            self._pending
        ) >= start + 4:
            length = self._pending[start + 2]
            end = start + 5 + length
            if len(self._pending) < end:
                return
            body, self._pending = self._pending[start + 4 : end], self._pending[end:]
            if self._awake and length and body[0] == 0xD4 and sum(body) % 256 == 0:
                self.send(bytes.fromhex("0000FF00FF00"))
                self._obey(body[1], body[2:-1])

    def _obey(self, command: int, arguments: bytes) -> None:
        if command == 0x14:
            self._configured = True
            self._reply(b"\xd5\x15")
        elif command == 0x32:
            if arguments[0] == 0x05:
                self._gives_up = arguments[3] != 0xFF
            elif arguments == b"\x01\x00":
                self._listed.clear()
            self._reply(b"\xd5\x33")
        elif command == 0x4A and self._configured:
            found = [uid for uid in self.tags if uid not in self._listed][
                : min(arguments[0], 2)
            ]
            self._listed = self._listed.intersection(self.tags).union(found)
            targets = [
                bytes([at, 0, 0x44, 0, len(uid) // 2]) + bytes.fromhex(uid)
                for at, uid in enumerate(found, 1)
            ]
            if found or self._gives_up:
                self._reply(bytes([0xD5, 0x4B, len(found)]) + b"".join(targets))
        else:
            self._reply(b"\x7f")

    def _reply(self, data: bytes) -> None:
        whole = (
            b"\x00\x00\xff"
            + bytes([len(data), 256 - len(data)])
            + data
            + bytes([-sum(data) % 256, 0])
        )
        self.send(whole[: len(whole) // 2 + 2] if self.cut_off else whole)
        self.cut_off = max(0, self.cut_off - 1)
