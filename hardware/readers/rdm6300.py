"""125 kHz modules: the RDM6300, its clones, and the ID-12LA and ID-20LA."""

import re
from functools import reduce
from operator import xor

from hardware.readers.port import StreamReader
from hardware.readers.reader import Heard
from hardware.readers.trouble import Trouble

BAUD = 9600
#: Some clones send the checksum as one raw byte, which may be anything.
_FRAME = re.compile(
    rb"\x02(?P<uid>[0-9A-Fa-f]{10})"
    rb"(?=(?P<hex_check>[0-9A-Fa-f]{2})(?:\r\n)?\x03|(?P<raw_check>.)\x03)",
    re.DOTALL,
)
LONGEST_FRAME = 16
#: So many bytes without a frame are more than the remains of one.
MOST_STRAY_BYTES = 16


class Rdm6300Parser:
    """Finds the frames whose checksum is right."""

    def __init__(self) -> None:
        self._pending = b""
        self._stray_bytes = 0

    def feed(self, data: bytes) -> list[Heard]:
        pending, used = self._pending + data, 0
        heard: list[Heard] = []
        for frame in _FRAME.finditer(pending):
            uid = bytes.fromhex(frame["uid"].decode())
            if reduce(xor, uid) == _checksum(frame):
                heard.append(uid.hex().upper())
            used = frame.end()
        self._pending = pending[used:][-LONGEST_FRAME:]
        self._stray_bytes = 0 if heard else self._stray_bytes + len(data)
        if self._stray_bytes > MOST_STRAY_BYTES:
            self._stray_bytes = 0
            heard.append(Trouble.NO_FRAME)
        return heard

    def silence(self, seconds: float) -> list[Heard]:
        return []


def _checksum(frame: re.Match[bytes]) -> int:
    if frame["hex_check"]:
        return int(frame["hex_check"], 16)
    return ord(frame["raw_check"])


class Rdm6300(StreamReader):
    """A 125 kHz module on a serial port."""

    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path, Rdm6300Parser, BAUD)
