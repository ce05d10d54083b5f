"""What a reader's message or line means, be it JSON or plain text. No I/O."""

import json
import re

from hardware.readers.numbering import Numbering
from hardware.readers.reader import Heard
from hardware.readers.uid_json import LYING, read_fields
from hardware.readers.uid_text import TAGS_OWN_TEXT, read_line
from hardware.readers.uid_trust import NOISE

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f]")
_OUR_FIELD = f'"{LYING}"'.encode()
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
    # Our pad's report is no JSON once it has been damaged on its way.
    lines = [as_text(line) for line in plain.splitlines() if _OUR_FIELD not in line]
    in_lines: list[Heard] = [
        heard for line in lines if (heard := read_line(line, numbering))
    ]
    if in_lines and any(map(TAGS_OWN_TEXT.search, lines)):
        return in_lines  # any JSON in it was stored on the tag
    in_fields = read_fields(fields, numbering)
    return [in_fields] if in_fields else in_lines
