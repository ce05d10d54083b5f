"""Finds the UID in a plain line of text, and takes nothing else for one. No I/O.

A line is cut into runs of digits. The words around a run say how far it can be
trusted, and the most trusted run decides.
"""

import re

from hardware.readers.numbering import (
    UID_BYTES,
    Numbering,
    uid_from_bytes,
    uid_from_digits,
)
from hardware.readers.reader import Removed
from hardware.readers.trouble import Trouble
from hardware.readers.uid_trust import BYTE, GAP, REMOVAL, DigitRun, Trust, most_trusted

#: Where the words that are stored on a tag begin. They may say anything.
TAGS_OWN_TEXT = re.compile(r"(?=\b(?:text|data|name) ?[:=])", re.I)
_HEX = re.compile(
    rf"(?<![0-9a-z_])(?:{BYTE}(?:{GAP}{BYTE})+|(?:0x)?[0-9a-f]{{5,}}(?![0-9a-z_]))",
    re.I,
)
_DECIMAL_BYTES = r"[0-9]{1,3}(?:[ ,]+[0-9]{1,3}){3,9}"
_DECIMAL = re.compile(rf"(?<![\w.])(?:{_DECIMAL_BYTES}|[0-9]{{5,30}})(?![\w.])")
_DATE_OR_FILLER = re.compile(
    r"20[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]([0-9]{2}|[0-9]{6})?|0+|F+"
)


def read_line(line: str, numbering: Numbering) -> str | Removed | Trouble | None:
    """The line's UID; or why what was meant as one is none; or None for chatter."""
    said, *own_text = TAGS_OWN_TEXT.split(line)
    said, removals = REMOVAL.subn("", said)
    found = _find_uid("".join([said, *own_text]), numbering)
    return Removed(found) if removals and isinstance(found, str) else found


def _find_uid(text: str, numbering: Numbering) -> str | Trouble | None:
    numbers = [run for run in most_trusted(_DECIMAL, text) if run.is_meant_as_a_uid]
    if numbering is not Numbering.HEX:
        return _only_one({_from_decimal(run, numbering) for run in numbers})
    found = _only_one({_from_hex(run) for run in most_trusted(_HEX, text)})
    if not isinstance(found, str) and any(map(_is_plainly_decimal, numbers)):
        return Trouble.DECIMAL
    return found


def _only_one(readings: set[str | Trouble | None]) -> str | Trouble | None:
    uids = {reading for reading in readings if isinstance(reading, str)}
    decisive = uids or readings - {None}
    return decisive.pop() if len(decisive) == 1 else None


def _from_decimal(run: DigitRun, numbering: Numbering) -> str | Trouble:
    if run.text.isdecimal():
        return uid_from_digits(run.text, numbering) or Trouble.DECIMAL
    return uid_from_bytes(_numbers_in(run)) or Trouble.DECIMAL


def _is_plainly_decimal(run: DigitRun) -> bool:
    numbers = _numbers_in(run)
    return uid_from_bytes(numbers) is not None and max(numbers) >= 100


def _numbers_in(run: DigitRun) -> list[int]:
    return [int(number) for number in re.split("[ ,]+", run.text)]


def _from_hex(run: DigitRun) -> str | Trouble | None:
    parts = re.split(GAP, run.text.upper().replace("0X", ""))
    uid = _in_one_piece(run, parts[0]) if len(parts) == 1 else _by_bytes(run, parts)
    if run.is_damaged or not uid:
        return None
    if isinstance(uid, Trouble):
        return uid if run.trust >= Trust.ALONE else None
    if run.is_called_decimal:
        return Trouble.DECIMAL
    if run.trust < Trust.CALLED_A_UID and _DATE_OR_FILLER.fullmatch(uid):
        return None
    return uid


def _in_one_piece(run: DigitRun, digits: str) -> str | Trouble | None:
    is_a_counter_or_address = digits.isdecimal() or digits != run.text.upper()
    if is_a_counter_or_address and run.trust == Trust.SOME_LABEL:
        return None
    if len(digits) / 2 in UID_BYTES:
        return digits
    if len(digits) > 2 * max(UID_BYTES):
        return None
    if run.text.isdecimal():
        return Trouble.DECIMAL
    # Other devices have addresses of six or eight bytes.
    is_an_address = len(digits) in (12, 16) and run.trust < Trust.CALLED_A_UID
    return None if is_an_address else Trouble.WRONG_LENGTH


def _by_bytes(run: DigitRun, parts: list[str]) -> str | Trouble | None:
    if len(set(re.findall(GAP, run.text))) > 1:
        return None  # a memory dump has a wider gap after its page number
    if re.fullmatch(r"[0-9]+(, ?[0-9]+){3,}", run.text):
        return Trouble.DECIMAL
    is_called_a_uid = run.trust == Trust.CALLED_A_UID
    short = [part for part in parts if len(part) == 1]
    is_padded = any(re.fullmatch("0.", part) for part in parts)
    if len(parts) not in UID_BYTES or (short and is_padded):
        return Trouble.WRONG_LENGTH if is_called_a_uid and len(parts) > 2 else None
    has_page_number = len(parts) == 5 and len(parts[0]) == 1
    if not is_called_a_uid and (has_page_number or short == parts):
        return None
    return "".join(part.zfill(2) for part in parts)
