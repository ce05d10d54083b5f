"""A tag's side of ISO 14443-3A. It shares no code with the driver that it checks."""

import os
from binascii import crc_hqx
from enum import Enum, auto
from typing import NamedTuple

#: In place of a UID: a phone, which makes up a new one whenever it gets power.
PHONE = "phone"
CASCADE_TAG = b"\x88"
FIRST_LEVEL = 0x93
SELECT = 0x70
SAK_UID_GOES_ON, SAK_CLASSIC, SAK_NTAG = b"\x04", b"\x08", b"\x00"


class Bits(NamedTuple):
    """The first bit on the air is the lowest of `value`."""

    value: int
    length: int

    @classmethod
    def of(cls, data: bytes) -> "Bits":
        return cls(int.from_bytes(data, "little"), 8 * len(data))


_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
REQA, WUPA = Bits(0x26, 7), Bits(0x52, 7)


def crc_a(data: bytes) -> bytes:
    """CRC-CCITT with every byte mirrored, from the preset 6363."""
    crc = crc_hqx(data.translate(_MIRRORED), 0xC6C6)
    return crc.to_bytes(2, "big").translate(_MIRRORED)


def _framed(data: bytes) -> Bits:
    return Bits.of(data + crc_a(data))


HLTA = _framed(b"\x50\x00")


class _State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


def _cascade_levels(uid: bytes) -> list[bytes]:
    """Four bytes and their XOR for each level."""
    if len(uid) not in (4, 7, 10):
        raise ValueError(f"A UID has 4, 7 or 10 bytes, and {uid.hex()} has {len(uid)}.")
    parts = []
    while len(uid) > 4:
        parts.append(CASCADE_TAG + uid[:3])
        uid = uid[3:]
    return [bytes([a, b, c, d, a ^ b ^ c ^ d]) for a, b, c, d in (*parts, uid)]


class SimulatedTag:
    """The standard's state machine: it hears a frame, and may answer."""

    def __init__(self, uid: str) -> None:
        self._is_phone = uid == PHONE
        if not self._is_phone:
            self._levels = _cascade_levels(bytes.fromhex(uid))
        self.lose_power()

    def lose_power(self) -> None:
        if self._is_phone:
            self._levels = _cascade_levels(b"\x08" + os.urandom(3))
        self._state = self._falls_back_to = _State.IDLE
        self._level = 0

    def hear(self, frame: Bits) -> Bits | None:
        if self._state in (_State.IDLE, _State.HALT):
            return self._wake(frame)
        if self._state is _State.READY and self._is_for_this_level(frame):
            return self._take_part(frame)
        if self._state is _State.ACTIVE and frame == HLTA:
            self._falls_back_to = _State.HALT
        self._state = self._falls_back_to
        return None

    def _wake(self, frame: Bits) -> Bits | None:
        if frame == WUPA or (frame == REQA and self._state is _State.IDLE):
            self._state, self._level = _State.READY, 0
            return Bits(0x04 | (len(self._levels) - 1) << 6, 16)
        return None

    def _is_for_this_level(self, frame: Bits) -> bool:
        command = frame.value & 0xFF
        return frame.length >= 16 and command == FIRST_LEVEL + 2 * self._level

    def _take_part(self, frame: Bits) -> Bits | None:
        own = self._levels[self._level]
        command, count = frame.value & 0xFF, frame.value >> 8 & 0xFF
        if frame == _framed(bytes([command, SELECT]) + own):
            return self._be_selected()
        named, bits = frame.length - 16, Bits.of(own)
        if named >= bits.length or frame.length != 8 * (count >> 4) + (count & 0x0F):
            self._state = self._falls_back_to
            return None
        if frame.value >> 16 != bits.value & (1 << named) - 1:
            return None
        return Bits(bits.value >> named, bits.length - named)

    def _be_selected(self) -> Bits:
        self._level += 1
        if self._level < len(self._levels):
            return _framed(SAK_UID_GOES_ON)
        self._state = _State.ACTIVE
        return _framed(SAK_CLASSIC if len(self._levels) == 1 else SAK_NTAG)
