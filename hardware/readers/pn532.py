"""The PN532 on a serial port."""

import re
import time
from collections.abc import Collection

from hardware.faults import DeviceFault, FaultKind
from hardware.readers.port import Port
from hardware.readers.reader import Reader

BAUD = 115200
TO_CHIP, FROM_CHIP = 0xD4, 0xD5
ACK = bytes.fromhex("0000FF00FF00")
ERROR_REPLY = b"\x7f"
WAKE_UP = b"\x55\x55" + bytes(14)
SAM_NORMAL = bytes.fromhex("1401")
#: Without this, a search for tags goes on for ever, in silence.
FEW_RETRIES = bytes.fromhex("3205FF0102")
LIST_TWO_TAGS = bytes.fromhex("4A0200")
FIELD_OFF = bytes.fromhex("320102")
HAS_ATS = 0x20

REPLY_WITHIN = 0.15
#: A reply that has begun and then pauses for this long was cut off.
LONGEST_PAUSE = 0.04
TRIES = 3
#: Between searches. A tag needs 5 ms without a field to forget that it was selected.
PAUSE = 0.01
LONGEST_FRAME = 262
#: The start code, before the length and its check, then a reply or an error.
_START = re.compile(rb"\x00\xff(?=..[\xd5\x7f])", re.DOTALL)


def frame(data: bytes) -> bytes:
    length = bytes([len(data), -len(data) & 0xFF])
    return b"\x00\x00\xff" + length + data + bytes([-sum(data) & 0xFF, 0])


class Pn532Parser:
    """Gives the data of each whole frame, passing over any that was cut off."""

    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[bytes]:
        pending, found, used = self._pending + data, [], 0
        for start in _START.finditer(pending):
            if start.start() >= used and (whole := _data_of(pending[start.end() :])):
                found.append(whole)
                used = start.end() + len(whole) + 3  # with its length and two checks
        self._pending = pending[used:][-LONGEST_FRAME:]
        return found


def _data_of(after_start_code: bytes) -> bytes | None:
    length, length_check = after_start_code[:2]
    body = after_start_code[2 : length + 4]
    if (length + length_check) % 256 or len(body) < length + 2:
        return None
    data, data_check, postamble = body[:-2], body[-2], body[-1]
    if (sum(data) + data_check) % 256 or postamble:
        return None
    # One cut-off frame in 256, filled up by the next ACK, has a right checksum.
    return None if ACK[:5] in body else data


def listed_uids(reply: bytes) -> list[str]:
    """The UIDs in the reply to InListPassiveTarget, after its two header bytes."""
    if not reply:
        return []
    count, rest = reply[0], reply[1:]
    uids: list[str] = []
    while len(uids) < count and len(rest) >= 5:
        _number, _atqa_high, _atqa_low, sak, length = rest[:5]
        uid, rest = rest[5 : 5 + length], rest[5 + length :]
        if length not in (4, 7, 10) or len(uid) < length:
            break
        uids.append(uid.hex().upper())
        if sak & HAS_ATS and rest:
            ats_length = rest[0]
            rest = rest[ats_length:]
    return uids


class Pn532(Reader):
    """Lists the tags in the field, again and again.

    A tag that the chip has selected stays silent until the field drops. So the field
    is dropped whenever one may be selected: after a tag was listed, after a search
    whose reply was lost, and on opening, since the chip outlives this program.
    """

    senses_lifting = True
    gone_after = 0.3
    settles_in = 0.2

    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self._port = Port(path, BAUD)
        self._may_hold_a_tag = True

    def open(self) -> None:
        self._port.open()
        self._may_hold_a_tag = True
        self._command(SAM_NORMAL, before=WAKE_UP)
        self._command(FEW_RETRIES)

    def listen(self) -> Collection[str]:
        for _ in range(TRIES):
            if self._may_hold_a_tag:
                self._command(FIELD_OFF)  # the next search raises it
            time.sleep(PAUSE)
            self._may_hold_a_tag = True
            if (reply := self._attempt(LIST_TWO_TAGS)) is not None:
                uids = listed_uids(reply)
                self._may_hold_a_tag = reply != b"\x00"
                return uids
        raise self._no_answer()

    def close(self) -> None:
        self._port.close()

    def _command(self, command: bytes, before: bytes = b"") -> bytes:
        for _ in range(TRIES):
            if (reply := self._attempt(command, before)) is not None:
                return reply
        raise self._no_answer()

    def _attempt(self, command: bytes, before: bytes = b"") -> bytes | None:
        self._port.write(before + frame(bytes([TO_CHIP, *command])))
        header = bytes([FROM_CHIP, command[0] + 1])
        parser, received = Pn532Parser(), 0
        deadline = latest = time.monotonic() + REPLY_WITHIN
        while time.monotonic() < deadline:
            data = self._port.read()
            for reply in parser.feed(data):
                if reply.startswith(header):
                    return reply.removeprefix(header)
                if reply == ERROR_REPLY:
                    return None
            received += len(data)
            if data and received > len(ACK):
                deadline = min(latest, time.monotonic() + LONGEST_PAUSE)
        self._port.write(ACK)  # from the host, this aborts the command
        return None

    def _no_answer(self) -> DeviceFault:
        return DeviceFault(
            f"No PN532 answers on {self._port.path}.",
            "Set its switches to HSU (both off), "
            "and wire its TX to the Pi's RX and its RX to the Pi's TX.",
            FaultKind.MISWIRED,
            "TX → RX, RX → TX",
        )
