"""The PN532 on a serial port."""

import re
import time
from collections.abc import Collection

from hardware.faults import DeviceFault
from hardware.readers.port import Port
from hardware.readers.reader import Reader

TO_CHIP, FROM_CHIP = 0xD4, 0xD5
ACK = bytes.fromhex("0000FF00FF00")
WAKE_UP = b"\x55\x55" + bytes(14)
SAM_NORMAL = bytes.fromhex("1401")
#: Without this, a search for tags goes on for ever, in silence.
FEW_RETRIES = bytes.fromhex("3205FF0102")
LIST_TWO_TAGS = bytes.fromhex("4A0200")
FIELD_OFF = bytes.fromhex("320100")
HAS_ATS = 0x20

REPLY_WITHIN, TRIES, PAUSE = 0.15, 3, 0.01
LONGEST_FRAME = 262
#: The start code, before the length and its check, then a reply or an error.
_START = re.compile(rb"\x00\xff(?=..[\xd5\x7f])", re.DOTALL)


def frame(data: bytes) -> bytes:
    return bytes(
        [0, 0, 0xFF, len(data), -len(data) & 0xFF, *data, -sum(data) & 0xFF, 0]
    )


class Pn532Parser:
    """Gives the data of each whole frame. A cut-off one is passed over as soon as a later one is whole."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[bytes]:
        pending, found, used = self._pending + data, [], 0
        for start in _START.finditer(pending):
            length, check = pending[start.end() : start.end() + 2]
            end = start.end() + length + 4
            body = pending[start.end() + 2 : end]
            whole = length and (length + check) % 256 == 0 and len(body) == length + 2
            # One cut-off frame in 256, filled up by the next acknowledgement, has a right checksum.
            if (
                whole
                and start.start() >= used
                and sum(body) % 256 == 0
                and not body[-1]
                and ACK[:5] not in body
            ):
                found.append(body[:-2])
                used = end - 1
        self._pending = pending[used:][-LONGEST_FRAME:]
        return found


def listed_uids(reply: bytes) -> list[str]:
    """The UIDs in the reply to InListPassiveTarget, after its two header bytes."""
    uids, rest = [], reply[1:]
    for _ in range(reply[0] if reply else 0):
        if len(rest) < 5 or rest[4] not in (4, 7, 10) or len(rest) < 5 + rest[4]:
            break
        kind, uid, rest = rest[3], rest[5 : 5 + rest[4]], rest[5 + rest[4] :]
        uids.append(uid.hex().upper())
        if kind & HAS_ATS and rest:
            rest = rest[rest[0] :]
    return uids


class Pn532(Reader):
    senses_lifting = True
    gone_after = 0.3
    settles_in = 0.2

    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self._port = Port(path, 115200)
        self._heard = False

    def open(self) -> None:
        self._port.open()
        self._command(SAM_NORMAL, before=WAKE_UP)
        self._command(FEW_RETRIES)

    def listen(self) -> Collection[str]:
        if self._heard:
            # Listed tags stay selected or halted until the field drops. The next search raises it.
            self._attempt(FIELD_OFF)
        time.sleep(PAUSE)
        uids = listed_uids(self._command(LIST_TWO_TAGS))
        self._heard = bool(uids)
        return uids

    def close(self) -> None:
        self._port.close()

    def _command(self, command: bytes, before: bytes = b"") -> bytes:
        for _ in range(TRIES):
            if (reply := self._attempt(command, before)) is not None:
                return reply
        raise DeviceFault(
            f"No PN532 answers on {self._port.path}.",
            "Set its switches to HSU (both off), and wire its TX to the Pi's RX and its RX to the Pi's TX.",
        )

    def _attempt(self, command: bytes, before: bytes = b"") -> bytes | None:
        parser, deadline = Pn532Parser(), time.monotonic() + REPLY_WITHIN
        self._port.write(before + frame(bytes([TO_CHIP, *command])))
        while time.monotonic() < deadline:
            for reply in parser.feed(self._port.read()):
                if reply[:2] == bytes([FROM_CHIP, command[0] + 1]):
                    return reply[2:]
                if reply == b"\x7f":
                    return None
        self._port.write(ACK)  # from the host, this aborts the command
        return None
