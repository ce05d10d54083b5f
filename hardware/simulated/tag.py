"""A tag's side of ISO 14443-3A. It shares no code with the driver, so that each checks the other."""

from binascii import crc_hqx
from typing import Literal, NamedTuple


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
    return (
        crc_hqx(data.translate(_MIRRORED), 0xC6C6)
        .to_bytes(2, "big")
        .translate(_MIRRORED)
    )


def _framed(data: bytes) -> Bits:
    return Bits.of(data + crc_a(data))


HLTA = _framed(b"\x50\x00")


class SimulatedTag:
    def __init__(self, uid: str) -> None:
        rest, self._levels = bytes.fromhex(uid), []
        if len(rest) not in (4, 7, 10):
            raise ValueError(f"A UID has 4, 7 or 10 bytes, and {uid} has {len(rest)}.")
        while rest:
            part, rest = (
                (rest, b"") if len(rest) == 4 else (b"\x88" + rest[:3], rest[3:])
            )
            self._levels.append(part + bytes([part[0] ^ part[1] ^ part[2] ^ part[3]]))
        self.lose_power()

    def lose_power(self) -> None:
        self._state: Literal["idle", "ready", "active", "halt"] = "idle"
        self._falls_back_to: Literal["idle", "halt"] = "idle"
        self._level = 0

    def hear(self, frame: Bits) -> Bits | None:
        if self._state in ("idle", "halt"):
            if frame == WUPA or (frame == REQA and self._state == "idle"):
                self._state, self._level = "ready", 0
                return Bits(0x04 | (len(self._levels) - 1) << 6, 16)
        elif (
            self._state == "ready"
            and frame.length >= 16
            and frame.value & 0xFF == 0x93 + 2 * self._level
        ):
            return self._take_part(frame)
        elif self._state == "active" and frame == HLTA:
            self._state = self._falls_back_to = "halt"
        else:
            self._state = self._falls_back_to
        return None

    def _take_part(self, frame: Bits) -> Bits | None:
        own, count = self._levels[self._level], frame.value >> 8 & 0xFF
        if frame == _framed(bytes([frame.value & 0xFF, 0x70]) + own):
            self._level += 1
            if self._level < len(self._levels):
                return _framed(b"\x04")
            self._state = "active"
            return _framed(b"\x08" if len(self._levels) == 1 else b"\x00")
        named, bits = frame.length - 16, Bits.of(own)
        if named >= bits.length or frame.length != 8 * (count >> 4) + (count & 0x0F):
            self._state = self._falls_back_to
            return None
        matches = frame.value >> 16 == bits.value & (1 << named) - 1
        return Bits(bits.value >> named, bits.length - named) if matches else None
