"""Reads a text file however it was saved, and writes one whole or not at all."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from charset_normalizer import from_bytes

from companion.engine.errors import BadInput, Refused
from companion.language.text import Text
from companion.storage.whole_files import ORDINARY, drafting

MEGABYTE = 1_000_000
MOST_LINES = 1_000_000
#: What our users' programs save.
ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"),
    *("cp1252", "cp932", "euc_jp", "iso2022_jp"),
]
#: A file is judged in pieces so short that one name among numbers still counts.
_BYTES_IN_A_PIECE = 40
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_RIGHT_FILE = "Check that it is the right file."
_SAVE_AGAIN = "Save it as plain text or CSV, in UTF-8."


def read_lines(
    path: Path, megabytes: int = 1, encoding: str | None = None
) -> list[str]:
    """The lines of a file, or of standard input for `-`.

    Without `encoding`, the likeliest is taken. Standard error tells of any but UTF-8.
    """
    if str(path) == "-" and sys.stdin is None:
        raise BadInput("Standard input is closed. Pipe the file in, or name it.")
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise BadInput(
            f"Cannot read {path}: {error.strerror}. Check the file's name."
        ) from None
    if len(data) > megabytes * MEGABYTE:
        raise BadInput(f"{path} is over the limit of {megabytes} MB. {_RIGHT_FILE}")
    text = _decode(data, path, encoding).rstrip("\x1a")
    visible = text.replace("\ufeff", "").replace("\u200b", "")
    lines = _LINE_END.split(visible, maxsplit=MOST_LINES)
    if line_count(lines) > MOST_LINES:
        raise BadInput(f"{path} has more than {MOST_LINES:,} lines. {_RIGHT_FILE}")
    return lines


def line_count(lines: list[str]) -> int:
    """The end of the last line does not begin another."""
    return len(lines) if lines[-1] else len(lines) - 1


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise BadInput(f"line {number}: {refusal}") from None


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes) -> None:
    try:
        with drafting(path, ORDINARY) as draft:
            draft.write_bytes(data)
    except OSError as error:
        raise BadInput(
            Text(
                "Cannot write {path}: {cause}. Check the folder and its free space.",
                path=str(path),
                cause=str(error.strerror),
            )
        ) from None


def _decode(data: bytes, path: Path, encoding: str | None) -> str:
    if data.startswith(_DOCUMENTS):
        raise BadInput(f"{path} is in an office program's own format. {_SAVE_AGAIN}")
    if encoding is None:
        encoding = _likeliest_encoding(data, path)
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise BadInput(
            f"{path} is not in {encoding}, or is cut off. Try another --encoding."
        ) from None
    if "\0" in text:
        raise _not_text(path)
    return text


def _likeliest_encoding(data: bytes, path: Path) -> str:
    readings = from_bytes(
        data,
        steps=max(len(data) // _BYTES_IN_A_PIECE, 1),
        chunk_size=_BYTES_IN_A_PIECE,
        cp_isolation=ENCODINGS,
    )
    # Accents that read as UTF-8 are no chance, however odd they look in a password.
    as_utf_8 = [
        each for each in readings if each.encoding == "utf_8" and each.multi_byte_usage
    ]
    likeliest = as_utf_8[0] if as_utf_8 else readings.best()
    if likeliest is None:
        raise _not_text(path)
    if likeliest.encoding != "utf_8":
        _tell_of_encoding(path, likeliest.encoding)
    return likeliest.encoding


@cache  # once, though a command may read the settings many times
def _tell_of_encoding(path: Path, encoding: str) -> None:
    print(
        f"{path} was read as {encoding}. If its letters look wrong, save it as "
        "UTF-8. A command that names the file also takes --encoding NAME.",
        file=sys.stderr,
    )


def _not_text(path: Path) -> BadInput:
    return BadInput(f"{path} is not text, or is cut off. {_SAVE_AGAIN}")
