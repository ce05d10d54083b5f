"""125 kHz modules: the RDM6300, its clones, and the ID-12LA and ID-20LA."""

import re
from functools import reduce
from operator import xor

from hardware.readers.port import StreamReader

#: The checksum is two hex digits, or on some clones one raw byte, which may be anything.
_FRAME = re.compile(
    rb"\x02([0-9A-Fa-f]{10})(?=([0-9A-Fa-f]{2})(?:\r\n)?\x03|(.)\x03)", re.DOTALL
)
LONGEST_FRAME = 16


class Rdm6300Parser:
    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[str]:
        pending, uids, used = self._pending + data, [], 0
        for frame in _FRAME.finditer(pending):
            uid = bytes.fromhex(frame[1].decode())
            if reduce(xor, uid) == (int(frame[2], 16) if frame[2] else frame[3][0]):
                uids.append(uid.hex().upper())
            used = frame.end()
        self._pending = pending[used:][-LONGEST_FRAME:]
        return uids


class Rdm6300(StreamReader):
    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path, Rdm6300Parser)
