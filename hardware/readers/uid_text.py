"""Finds the UID in a line of text, and takes nothing else for one. No I/O.

A line is cut into runs of hex digits. What stands before a run says how far it can
be trusted, and the most trusted run decides.
"""

import re
from dataclasses import dataclass

from hardware.readers.trouble import Trouble
from hardware.readers.uid_trust import (
    BYTE,
    GAP,
    NOISE,
    Trust,
    is_called_decimal,
    mentions_decimal,
    trust_between,
)

UID_BYTES = (4, 5, 7, 10)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_ASIDE = re.compile(
    r"""(?<![0-9a-z:-])(?:
        [0-9]{4}[-/.][01][0-9][-/.][0-3][0-9](?:T[0-9:.+Z]+)?    # a date
      | [0-3][0-9][-/.][0-3][0-9][-/.](?:[0-9]{2}){1,2}
      | [0-2]?[0-9]:[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?           # a time
    )(?![0-9a-z]|[:-][0-9a-f])
    | \(?\b[0-9]{1,2}[ ]bytes\b\)?""",
    re.I | re.VERBOSE,
)
_DATE_DIGITS = re.compile(r"20[0-9]{2}(0[1-9]|1[0-2])[0-3][0-9]([0-9]{2}|[0-9]{6})?")
#: As in "Reader 2: ", where the number must not pass for a byte.
_READER_NUMBER = re.compile(
    r"(reader|leser|lect\w+|pad|リーダー) ?#?[0-9]{1,2}(?=: )", re.I
)

_RUN = re.compile(
    rf"(?<![0-9a-z_])(?:{BYTE}(?:{GAP}{BYTE})+|(?:0x)?[0-9a-f]{{5,}}(?![0-9a-z_]))",
    re.I,
)
_DECIMAL_LIST = re.compile(r"[0-9]+(, ?[0-9]+){3,}")
_DECIMAL_BYTES = re.compile(r"(?<![\w.])[0-9]{1,3}(?:[ ,]+[0-9]{1,3}){3,9}(?![\w.])")
#: More bytes beyond a damaged one: the run is only a part of the UID.
_GOES_ON = re.compile(
    rf"""[^\s,;|&"')\]}}>][0-9a-f]
       | {GAP}[0-9a-f]{{3,4}}\b
       | {GAP}[0-9a-f]{{2}}\S[0-9a-f]{{2}}\b
       | {GAP}(?![a-z]{{3}}:)(?:0x)?\S{{1,3}}{GAP}{BYTE}""",
    re.I | re.VERBOSE,
)


def as_text(line: bytes) -> str:
    text = _COLOUR.sub("", line.decode("utf-8", "replace"))
    return _CONTROL.sub(NOISE, text)


def read_line(line: bytes) -> str | Trouble | None:
    """The line's UID; or why what was meant as one is none; or None for chatter."""
    text = _ASIDE.sub("|", as_text(line).rstrip(f"{NOISE} \t"))
    text = _READER_NUMBER.sub(r"\1", text)
    runs = [_Run.at(match) for match in _RUN.finditer(text)]
    most = max((run.trust for run in runs), default=Trust.NONE)
    readings = {run.read() for run in runs if run.trust == most != Trust.NONE}
    uids = [reading for reading in readings if isinstance(reading, str)]
    if uids:
        return uids[0] if len(uids) == 1 else None
    if _has_decimal_bytes(text) or Trouble.DECIMAL in readings:
        return Trouble.DECIMAL
    return Trouble.WRONG_LENGTH if Trouble.WRONG_LENGTH in readings else None


@dataclass(frozen=True)
class _Run:
    """Hex digits in a line, in one piece or byte by byte."""

    text: str
    before: str
    after: str
    trust: Trust

    @classmethod
    def at(cls, match: re.Match[str]) -> "_Run":
        before, text = match.string[: match.start()], match[0]
        # The last word of a label can be hex too, as in "UID de 5A 17 C3 9E".
        if word := re.match(r"[a-f]{1,2}:? (?=[^a-f]*[A-F][^a-f]*$)", text):
            before, text = before + word[0], text[word.end() :]
        after = match.string[match.end() :]
        return cls(text, before, after, trust_between(before, after))

    def read(self) -> str | Trouble | None:
        if NOISE in self.after or _GOES_ON.match(self.after):
            return None
        parts = re.split(GAP, re.sub("0[xX]", "", self.text))
        digits = self._in_one_piece() if len(parts) == 1 else self._by_bytes(parts)
        if not isinstance(digits, str):
            return digits if self.trust >= Trust.ALONE else None
        if is_called_decimal(self.before):
            return Trouble.DECIMAL
        if self.trust < Trust.CALLED_A_UID and _is_date_or_filler(digits):
            return None
        return digits.upper()

    def _starts_cleanly(self) -> bool:
        return not re.search(r"[^\s:=：\"'(\[<{]$", self.before)

    def _in_one_piece(self) -> str | Trouble | None:
        digits = self.text.lower().removeprefix("0x")
        is_number = digits.isdecimal() or digits != self.text.lower()
        if is_number and self.trust == Trust.SOME_LABEL:
            return None  # a counter, or an address
        if len(digits) / 2 in UID_BYTES:
            return digits
        if len(digits) > 2 * max(UID_BYTES):
            return None
        return Trouble.DECIMAL if self.text.isdecimal() else Trouble.WRONG_LENGTH

    def _by_bytes(self, parts: list[str]) -> str | Trouble | None:
        gaps = set(re.findall(GAP, self.text))
        if len(gaps) > 1:
            return None  # a memory dump has a wider gap after its page number
        if _DECIMAL_LIST.fullmatch(self.text):
            return Trouble.DECIMAL
        starts_short = len(parts[0]) == 1
        if starts_short and not self._starts_cleanly():
            return None  # its first digit was damaged
        is_called_a_uid = self.trust == Trust.CALLED_A_UID
        short = [part for part in parts if len(part) == 1]
        is_padded = any(re.fullmatch("0.", part) for part in parts)
        if len(parts) not in UID_BYTES or (short and is_padded):
            return Trouble.WRONG_LENGTH if is_called_a_uid and len(parts) > 2 else None
        has_page_number = len(parts) == 5 and starts_short
        if not is_called_a_uid and (has_page_number or short == parts):
            return None
        return "".join(part.zfill(2) for part in parts)


def _is_date_or_filler(digits: str) -> bool:
    if len(set(digits)) == 1 and digits[0] in "0fF":
        return True
    return bool(_DATE_DIGITS.fullmatch(digits))


def _has_decimal_bytes(text: str) -> bool:
    for match in _DECIMAL_BYTES.finditer(text):
        numbers = [int(number) for number in re.split("[ ,]+", match[0])]
        before, after = text[: match.start()], text[match.end() :]
        is_a_card = trust_between(before, after) >= Trust.ALONE or mentions_decimal(
            before
        )
        if is_a_card and len(numbers) in UID_BYTES and 100 <= max(numbers) <= 255:
            return True
    return False
