"""Reads a text file however it was saved, and writes one so that a crash leaves the old or the new."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import BadInput, Refused

LARGEST_FILE = 1_000_000
LAST_COMMON_KANJI = 0x9872  # in Shift JIS
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_SAVE_AGAIN = "Save it as plain text or CSV, in UTF-8."


def read_lines(path: Path) -> list[str]:
    """The lines of a file, or of standard input for `-`."""
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadInput(
            f"Cannot read {path}: {error.strerror}. Check the file's name."
        ) from None
    if len(data) > LARGEST_FILE:
        raise BadInput(
            f"{path} is larger than the limit of 1 MB. Check that it is the right file."
        )
    text = _decode(data, path).rstrip("\x1a")
    return re.split(
        r"\r{0,2}\n|[\r\x85\u2028\u2029]", re.sub("[\ufeff\u200b]", "", text)
    )


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise BadInput(f"line {number}: {refusal}") from None


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    draft = path.parent / f".{path.name}.{os.getpid()}"
    try:
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(
            f"Cannot write {path}: {error.strerror}. Check the folder and its free space."
        ) from None


def _decode(data: bytes, path: Path) -> str:
    if data.startswith(_DOCUMENTS):
        raise BadInput(f"{path} is in an office program's own format. {_SAVE_AGAIN}")
    declared = _declared_encoding(data)
    text = _attempt(data, declared or "utf-8")
    if text is None and not declared:
        text = _decode_legacy(data, path)
    if text is None or "\0" in text:
        raise BadInput(f"{path} is not text, or is cut off. {_SAVE_AGAIN}")
    return text


def _declared_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even_zeros, odd_zeros = data[0::2].count(0), data[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(data) / 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    return "iso2022_jp" if b"\x1b$B" in data else None


def _decode_legacy(data: bytes, path: Path) -> str | None:
    """These encodings carry no mark, so take the one whose text looks least like nonsense."""
    judges: dict[str, Callable[[str], int]] = {
        "cp1252": _western_oddities,
        "cp932": _japanese_oddities,
        "euc_jp": _japanese_oddities,
    }
    readings = sorted(
        (oddities(text), text)
        for encoding, oddities in judges.items()
        if (text := _attempt(data, encoding))
    )
    if len(readings) > 1 and readings[1][0] - readings[0][0] < (
        2 if readings[0][0] else 1
    ):
        line = next(
            number
            for number, line in enumerate(data.splitlines(), start=1)
            if not line.isascii()
        )
        raise BadInput(
            f"line {line}: {path} could be in a Western or a Japanese encoding. {_SAVE_AGAIN}"
        )
    return readings[0][1] if readings else None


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
