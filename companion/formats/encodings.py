"""Bytes to text, in the encodings that our users' programs save."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass

LAST_COMMON_KANJI = 0x9872  # in Shift JIS
#: So much of a file is enough to judge its encoding by.
SAMPLE = 100_000
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


class UnclearEncoding(Exception):
    """Two encodings give readings that make as much sense."""

    def __init__(self, line: int) -> None:
        #: The first that is not ASCII.
        self.line = line


@dataclass(frozen=True, order=True)
class _Reading:
    oddities: int
    text: str


def decode(data: bytes) -> str | None:
    """None if it is no text in any of them."""
    if declared := _declared_encoding(data):
        return _attempt(data, declared)
    text = _attempt(data, "utf-8")
    return _decode_unmarked(data) if text is None else text


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even_zeros, odd_zeros = data[0::2].count(0), data[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(data) / 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    return "iso2022_jp" if b"\x1b$B" in data else None


def _decode_unmarked(data: bytes) -> str | None:
    """Take the reading that looks least like nonsense."""
    judges: dict[str, Callable[[str], int]] = {
        "cp1252": _western_oddities,
        "cp932": _japanese_oddities,
        "euc_jp": _japanese_oddities,
    }
    ascii_start = re.match(rb"[\x00-\x7f]*", data)
    first_other = ascii_start.end() if ascii_start else 0
    sample = slice(max(first_other - 10, 0), first_other + SAMPLE)
    readings = sorted(
        _Reading(oddities(text[sample]), text)
        for encoding, oddities in judges.items()
        if (text := _attempt(data, encoding))
    )
    if not readings:
        return None
    best, *others = readings
    lead_needed = 2 if best.oddities else 1
    if any(other.oddities - best.oddities < lead_needed for other in others):
        raise UnclearEncoding(len(data[: first_other + 1].splitlines()))
    return best.text


def _western_oddities(text: str) -> int:
    symbols = re.findall(r"[^\x00-\x7fÀ-ÖØ-öø-ÿŠšŽžŒœ“”‘’–—…€\xa0]", text)
    clumps = re.findall(
        r"[^\x00-\x7f]{3,}|(?<![A-Za-z])[^\x00-\x7f]{2}(?![A-Za-z])", text
    )
    misplaced_capitals = re.findall(
        r"[a-z][À-ÞŠŽŒ]|[A-Z][À-ÞŠŽŒ][a-z]|[à-ÿšžœ][A-Z]", text
    )
    return 3 * (len(symbols) + len(clumps) + len(misplaced_capitals))


def _japanese_oddities(text: str) -> int:
    inside_latin_words = re.findall(r"[A-Za-z][^\x00-\x7f]|[^\x00-\x7f][A-Za-z]", text)
    half_width_or_private = re.findall(r"[\uff61-\uff9f\ue000-\uf8ff\x80-\x9f]", text)
    rare = [
        letter
        for letter in text
        if int.from_bytes(letter.encode("cp932", "replace")) > LAST_COMMON_KANJI
    ]
    return len(inside_latin_words) + len(half_width_or_private) + len(rare)


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None
