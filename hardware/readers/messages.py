"""What a reader's message or line means, be it JSON or plain text. No I/O."""

import json
import re

from hardware.readers.numbering import Numbering
from hardware.readers.reader import Heard, Removed
from hardware.readers.uid_json import LYING, read_fields
from hardware.readers.uid_text import find_uid
from hardware.readers.uid_trust import NOISE, REMOVAL

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
#: Where the words that are stored on a tag begin. They may say anything.
_TAGS_OWN_TEXT = re.compile(r"(?=\b(?:text|data|name) ?[:=])", re.I)
#: A tag's text may hold control characters, which firmware seldom escapes.
_JSON = json.JSONDecoder(strict=False)


def as_text(line: bytes) -> str:
    text = _COLOUR.sub("", line.decode("utf-8", "replace"))
    return _CONTROL.sub(NOISE, text)


def split_off_json(message: bytes) -> tuple[dict[str, object], bytes]:
    """The message's JSON object, and what stands around it, such as a log's prefix."""
    before, brace, rest = message.partition(b"{")
    text = (brace + rest).decode("utf-8", "replace")
    try:
        fields, end = _JSON.raw_decode(text)
    except (ValueError, RecursionError):
        return {}, message
    return fields, before + text[end:].encode()


def read_message(message: bytes, numbering: Numbering = Numbering.HEX) -> list[Heard]:
    fields, plain = split_off_json(message)
    if heard := read_fields(fields, numbering):
        return [heard]
    readings = (_read_plain(as_text(line), numbering) for line in plain.splitlines())
    return [reading for reading in readings if reading]


def _read_plain(line: str, numbering: Numbering) -> Heard | None:
    if f'"{LYING}"' in line:
        return None  # our pad's report, damaged on its way
    said, *own_text = _TAGS_OWN_TEXT.split(line)
    said, removals = REMOVAL.subn("", said)
    found = find_uid("".join([said, *own_text]), numbering)
    return Removed(found) if removals and isinstance(found, str) else found
