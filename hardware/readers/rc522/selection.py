"""ISO 14443-3A: singling out one tag and reading its whole UID. No I/O."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

CASCADE_LEVELS = (0x93, 0x95, 0x97)
CASCADE_TAG = 0x88
SELECT = 0x70
UID_GOES_ON = 0x04
UID_BITS = 32
TRIES = 3


class Garbled(Exception):
    """Something answered, but not with what was asked for."""


class RadioFrame(NamedTuple):
    """What the reader sends."""

    data: bytes
    #: Bits sent of the last byte; 0 for all.
    last_bits: int = 0
    #: The bit of the first byte at which the reply begins.
    align: int = 0
    #: 0 where silence is the usual reply.
    reply_bytes: int = 0


class TagReply(NamedTuple):
    """What the tags answer, all at once."""

    data: bytes
    #: Where tags first differed, from 1, as the chip counts; 0 if it cannot tell.
    collision: int | None = None


Exchange = Callable[[RadioFrame], TagReply | None]


@lru_cache(maxsize=64)  # a resting tag is selected sixty times a second
def with_crc(data: bytes) -> bytes:
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return data + crc.to_bytes(2, "little")


REQUEST = RadioFrame(b"\x26", last_bits=7)
WAKE_UP = RadioFrame(b"\x52", last_bits=7)
HALT = RadioFrame(with_crc(b"\x50\x00"))


def select_one(exchange: Exchange) -> bytes:
    """The UID of one of the tags that answered a request.

    A tag answers SELECT only to its own UID, so no corrupted UID gets through.
    """
    uid = b""
    for level in CASCADE_LEVELS:
        part = _single_out(exchange, level)
        select = with_crc(bytes([level, SELECT, *part, _check_byte(part)]))
        reply = _insist(exchange, RadioFrame(select, reply_bytes=3))
        intact = len(reply.data) == 3 and reply.data == with_crc(reply.data[:1])
        if reply.collision is None and not intact:
            raise Garbled
        if reply.collision is None and not reply.data[0] & UID_GOES_ON:
            return uid + part
        # Tags of two makes can share this part and differ in their answer. The next
        # level tells them apart.
        if part[0] != CASCADE_TAG:
            raise Garbled
        uid += part[1:]
    raise Garbled


def _single_out(exchange: Exchange, level: int) -> bytes:
    """Four bytes of one UID: name more and more bits until only its tag answers."""
    bits, known = 0, 0
    while known < UID_BITS:
        whole, spare = divmod(known, 8)
        named = bits.to_bytes(4, "little")[: whole + bool(spare)]
        count = (2 + whole) << 4 | spare
        question = RadioFrame(
            bytes([level, count, *named]),
            last_bits=spare,
            align=spare,
            reply_bytes=5 - whole,
        )
        reply = _insist(exchange, question)
        bits |= int.from_bytes(reply.data, "little") >> spare << known
        if reply.collision is None:
            part = (bits & 0xFFFFFFFF).to_bytes(4, "little")
            if len(reply.data) != 5 - whole or bits >> UID_BITS != _check_byte(part):
                raise Garbled
            return part
        known = _known_after(reply.collision, known)
        bits &= (1 << known) - 1
    return bits.to_bytes(4, "little")


def _known_after(collision: int, known: int) -> int:
    """How many bits to name next.

    Chips count a collision from the start of the UID, or from the first byte received.
    Too low a guess only costs an exchange, since the bits up to the collision are kept
    as they were received.
    """
    readings = (collision, collision + 8 * (known // 8))
    return min((at for at in readings if known < at <= UID_BITS), default=known + 1)


def _insist(exchange: Exchange, frame: RadioFrame) -> TagReply:
    for _ in range(TRIES):
        if reply := exchange(frame):
            return reply
    raise Garbled


def _check_byte(part: bytes) -> int:
    return part[0] ^ part[1] ^ part[2] ^ part[3]
