"""Reads a text file however it was saved, and writes one whole or not at all."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.engine.errors import BadInput, Refused
from companion.formats.encodings import UnclearEncoding, decode
from companion.language.text import Text
from companion.storage.whole_files import ORDINARY, drafting

MEGABYTE = 1_000_000
MOST_LINES = 1_000_000
_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")
_RIGHT_FILE = "Check that it is the right file."
_SAVE_AGAIN = "Save it as plain text or CSV, in UTF-8."


def read_lines(path: Path, megabytes: int = 1) -> list[str]:
    """The lines of a file, or of standard input for `-`."""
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
    text = _decode(data, path).rstrip("\x1a")
    visible = text.replace("\ufeff", "").replace("\u200b", "")
    lines = _LINE_END.split(visible, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise BadInput(f"{path} has more than {MOST_LINES:,} lines. {_RIGHT_FILE}")
    return lines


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


def _decode(data: bytes, path: Path) -> str:
    if data.startswith(_DOCUMENTS):
        raise BadInput(f"{path} is in an office program's own format. {_SAVE_AGAIN}")
    try:
        text = decode(data)
    except UnclearEncoding as unclear:
        raise BadInput(
            f"line {unclear.line}: {path} could be in a Western or a Japanese "
            f"encoding. {_SAVE_AGAIN}"
        ) from None
    if text is None or "\0" in text:
        raise BadInput(f"{path} is not text, or is cut off. {_SAVE_AGAIN}")
    return text
