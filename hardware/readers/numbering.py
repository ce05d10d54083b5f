"""The ways in which tools write a UID as a decimal number. No I/O."""

from enum import StrEnum
from functools import reduce
from operator import xor

UID_BYTES = (4, 5, 7, 10)


class Numbering(StrEnum):
    """How a reader or a list writes UIDs. Digits alone do not show it."""

    HEX = "hex"
    #: One number, with the first byte highest, as a keyboard-like USB reader types it.
    DECIMAL = "decimal"
    #: Three digits for each byte.
    ESPUINO = "espuino"
    #: One number of four bytes and their XOR, as `SimpleMFRC522` prints it.
    MFRC522 = "mfrc522"


def uid_from_digits(digits: str, numbering: Numbering) -> str | None:
    """None if no tag has these digits in that numbering."""
    if numbering is Numbering.ESPUINO:
        if len(digits) % 3:
            return None
        starts = range(0, len(digits), 3)
        return uid_from_bytes([int(digits[at : at + 3]) for at in starts])
    if numbering is Numbering.MFRC522:
        return without_check_byte(f"{int(digits):010X}")
    return uid_from_number(int(digits))


def uid_from_number(number: int) -> str | None:
    for size in UID_BYTES:
        if 0 <= number < 256**size:
            return number.to_bytes(size).hex().upper()
    return None


def uid_from_bytes(numbers: list[int]) -> str | None:
    if len(numbers) in UID_BYTES and all(0 <= number < 256 for number in numbers):
        return bytes(numbers).hex().upper()
    return None


def without_check_byte(digits: str) -> str | None:
    """A tag sends four bytes and then their XOR, which some tools keep."""
    if len(digits) == 10 and reduce(xor, bytes.fromhex(digits)) == 0:
        return digits[:8]
    return None
