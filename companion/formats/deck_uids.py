"""A UID as it stands in a cell of a deck file."""

import re
from collections.abc import Collection, Iterable
from enum import StrEnum

from companion.engine.errors import Refused
from companion.language.text import excerpt
from hardware.readers.numbering import Numbering, uid_from_digits

UID_DIGITS = (8, 10, 14, 20)
#: A reader that types decimal numbers types this many digits, for four bytes.
FULL_DECIMAL, LARGEST_DECIMAL = 10, 2**32 - 1
#: A shorter number in another column is taken for a count or a year.
_SHORTEST_STRAY_DECIMAL = 6
_LONGEST_CELL = 100
_DATE = re.compile(r"(19|20)\d\d-?[01]\d-?[0-3]\d.*|[0-3]\d-[0-3]\d-(19|20)\d\d.*")
_ROUNDED_NUMBER = re.compile(r"[0-9]+([.,][0-9]+(E[-+]?[0-9]+)?|E[-+][0-9]+)", re.I)
_GROUPED_NUMBER = re.compile(r"[0-9]{1,3}([., '])[0-9]{3}(\1[0-9]{3})*")
_RETYPE = "Type it again with 0x in front, as `companion scan` shows it."
_IF_DECIMAL = "If a USB reader typed these numbers, add --uids decimal."
_IF_MFRC522 = "If SimpleMFRC522 printed these numbers, add --uids mfrc522."
_IF_HEX = "If it is hex, type it as `companion scan` shows it, with 0x in front."


class UidForm(StrEnum):
    HEX = "hex"
    #: The numbers that a keyboard-like USB reader types.
    DECIMAL = "decimal"
    #: The numbers that `SimpleMFRC522` prints.
    MFRC522 = "mfrc522"


def plain_hex_lengths(cells: Iterable[str]) -> set[int]:
    """The lengths of those UIDs that cannot be numbers."""
    return {len(_digits(cell)) for cell in cells if not cell.isdigit()}


def read_uid(cell: str, form: UidForm, hex_lengths: Collection[int]) -> str:
    """In hex, or raise `Refused`. `hex_lengths` are those of the whole file."""
    if not cell:
        raise Refused("This card has no UID. Fill it in, or remove the line.")
    if _holds_several(cell):
        raise Refused(
            f"{excerpt(cell)} is more than one UID. Give each tag a row of its own."
        )
    if form is UidForm.HEX or cell.upper().startswith("0X"):
        return _from_hex(cell, hex_lengths)
    digits = _decimal_digits(cell, form)
    if form is UidForm.MFRC522:
        return _from_mfrc522(digits)
    return _from_decimal(digits)


def looks_like_a_uid(cell: str, form: UidForm) -> bool:
    if len(cell) > _LONGEST_CELL or _DATE.fullmatch(cell):
        return False
    if form is not UidForm.HEX and cell.isdecimal():
        return len(cell) >= _SHORTEST_STRAY_DECIMAL
    return _is_whole_hex(cell) or _holds_several(cell)


def is_another_uid(cell: str, own: str, form: UidForm) -> bool:
    """Tables often give one UID twice: in hex and in decimal, or in both orders."""
    return looks_like_a_uid(cell, form) and not _values(cell) & _values(own)


def _values(cell: str) -> set[int]:
    """Every number that the cell could stand for."""
    values = set()
    if cell.isdecimal() and len(cell) <= _LONGEST_CELL:
        values.add(int(cell))
        if uid_printed := _printed_by_mfrc522(cell):
            values.add(int(uid_printed, 16))
    if _is_whole_hex(cell):
        uid = bytes.fromhex(_digits(cell))
        values |= {int.from_bytes(uid), int.from_bytes(uid, "little")}
        values.add(int.from_bytes(uid[-4:]))  # as printed on a 125 kHz card
    return values


def _decimal_digits(cell: str, form: UidForm) -> str:
    digits = re.sub(r"\D", "", cell) if _GROUPED_NUMBER.fullmatch(cell) else cell
    if _ROUNDED_NUMBER.fullmatch(digits):
        raise Refused(
            f"A spreadsheet turned the UID into {excerpt(cell)}, and digits may be "
            "lost. Format the column as text, and enter it again."
        )
    if not re.fullmatch(r"[0-9]+", digits):
        raise Refused(
            f"The UID {excerpt(cell)} is not a decimal number. "
            f"Leave out --uids {form}, or put 0x before each UID in hex."
        )
    return digits.lstrip("0") or "0"


def _from_decimal(digits: str) -> str:
    if len(digits) <= FULL_DECIMAL and int(digits) <= LARGEST_DECIMAL:
        return f"{int(digits):08X}"
    remedy = "Check it, or enrol this card by tapping it."
    if _printed_by_mfrc522(digits):
        remedy = "If SimpleMFRC522 printed these numbers, use --uids mfrc522 instead."
    raise Refused(
        f"The UID {excerpt(digits)} is over {LARGEST_DECIMAL}, the most that such "
        f"a reader types. {remedy}"
    )


def _from_mfrc522(digits: str) -> str:
    if uid := _printed_by_mfrc522(digits):
        return uid
    raise Refused(
        f"SimpleMFRC522 prints no such number as {excerpt(digits)}: its check byte "
        "is wrong. Look for a mistyped digit, or enrol this card by tapping it."
    )


def _printed_by_mfrc522(cell: str) -> str | None:
    if not re.fullmatch(r"[0-9]{1,13}", cell):
        return None
    return uid_from_digits(cell, Numbering.MFRC522)


def _from_hex(cell: str, hex_lengths: Collection[int]) -> str:
    digits, quoted = _digits(cell), excerpt(cell)
    if _ROUNDED_NUMBER.fullmatch(cell):
        raise Refused(
            f"A spreadsheet turned the UID into the number {quoted}, "
            f"and digits are lost. {_RETYPE}"
        )
    if not re.fullmatch(r"[0-9A-F]+", digits):
        raise Refused(f"The UID {quoted} is not hex. Use only 0 to 9 and A to F.")
    if len(digits) not in UID_DIGITS:
        wrong = f"The UID {quoted} has {len(digits)} digits, not 8, 10, 14 or 20."
        if _printed_by_mfrc522(cell):
            raise Refused(f"{wrong} {_IF_MFRC522}")
        if not cell.isdigit():
            raise Refused(f"{wrong} Check it with `companion scan`.")
        raise Refused(
            f"{wrong} It may be decimal, or have lost a leading zero in a "
            f"spreadsheet. {_IF_DECIMAL} {_IF_HEX}"
        )
    if cell.isdigit() and len(digits) not in hex_lengths:
        _check_number_is_hex(cell, hex_lengths)
    return digits


def _check_number_is_hex(cell: str, hex_lengths: Collection[int]) -> None:
    if len(cell) == FULL_DECIMAL:
        if_decimal = _IF_DECIMAL
        if int(cell) > LARGEST_DECIMAL and _printed_by_mfrc522(cell):
            if_decimal = _IF_MFRC522
        raise Refused(
            f"The UID {excerpt(cell)} could be decimal or hex. {if_decimal} {_IF_HEX}"
        )
    if len(cell) + 2 in hex_lengths:
        raise Refused(
            f"The UID {excerpt(cell)} is shorter than the rest: "
            f"it may have lost leading zeros. {_RETYPE}"
        )


def _holds_several(cell: str) -> bool:
    """Cut at any one kind of gap, it falls into whole UIDs."""
    for gap in (r"\s+", r"\s{2,}|\t", r"\s*[-,;/|]\s*", r"\s+-\s+", ":"):
        parts = re.split(gap, cell[:_LONGEST_CELL])
        if len(parts) > 1 and all(map(_is_whole_hex, parts)):
            return True
    return False


def _is_whole_hex(cell: str) -> bool:
    digits = _digits(cell)
    return len(digits) in UID_DIGITS and bool(re.fullmatch(r"[0-9A-F]+", digits))


def _digits(cell: str) -> str:
    parts = [part.removeprefix("0X") for part in re.split(r"[\s:-]+", cell.upper())]
    # Sketches often print a byte such as 04 as 4.
    by_byte = len(parts) > 3 and all(len(part) in (1, 2) for part in parts)
    return "".join(part.zfill(2) if by_byte else part for part in parts)
