"""Finds the tag that a JSON message tells of, by the names of its fields. No I/O."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from hardware.readers.numbering import Numbering, uid_from_bytes
from hardware.readers.reader import Heard, Holding, Removed
from hardware.readers.trouble import Trouble
from hardware.readers.uid_text import read_line
from hardware.readers.uid_trust import REMOVAL, Trust, in_words, trust_in_name

#: Our own pads send this field: a list of the tags on them, or the one tag, or "".
LYING = "lying"
DEEPEST = 8
#: Objects that only wrap a message, and say nothing of whose it is.
_ENVELOPE = re.compile(r"body|data|event|message|msg|params|payload|result|stat(e|us)")
#: In a field's name these add nothing: `isCardPresent` says "present".
_FILLERS = re.compile(r"is|was|card|tag|nfc|rfid|u?id| ")
_SAYS_WHAT_HAPPENED = re.compile(r"action|event|method|state|status|type")
_SAYS_IT_IS_THERE = re.compile(r"detected|present")
_NO = ("false", "False", "no", "0")


@dataclass(frozen=True)
class _Field:
    """One value in a message, and where it stands."""

    name: str
    value: object
    #: The names of the objects that it stands in, from the outermost.
    within: tuple[str, ...]

    @cached_property
    def trust(self) -> Trust:
        is_an_id = self.name.lower() == "id"  # everything has one
        by_name = trust_in_name(self.name)
        if not is_an_id and by_name >= Trust.CALLED_A_CARD:
            return by_name
        # Another sensor on the same topic files its values under its own name.
        if self.within and max(map(trust_in_name, self.within)) < Trust.CALLED_A_CARD:
            return Trust.NONE
        return Trust.ALONE if is_an_id else Trust.SOME_LABEL

    def says_it_was_removed(self, uid: "_Field") -> bool:
        if self.within != uid.within[: len(self.within)]:
            return False
        name = _FILLERS.sub("", in_words(self.name))
        is_denied = not self.value or self.value in _NO
        if _SAYS_WHAT_HAPPENED.search(name) and isinstance(self.value, str):
            event = in_words(self.value)
            return bool(REMOVAL.search(event)) or event.endswith(("remove", "left"))
        if _SAYS_IT_IS_THERE.fullmatch(name):
            return is_denied
        return bool(REMOVAL.fullmatch(name)) and not is_denied


def read_fields(message: dict[str, object], numbering: Numbering) -> Heard | None:
    """The most trusted field that holds a UID decides."""
    if LYING in message:
        return _holding(message[LYING])
    fields = list(_fields_in(message, within=()))
    for trust in sorted({field.trust for field in fields} - {Trust.NONE}, reverse=True):
        trusted = (field for field in fields if field.trust == trust)
        readings = {_read(field, numbering): field for field in trusted}
        tags = [each for each in readings if isinstance(each, str | Removed)]
        if len(tags) > 1:
            return None
        if tags:
            return _unless_removed(tags[0], readings[tags[0]], fields)
        if trust >= Trust.CALLED_A_CARD and any(readings):
            return next(filter(None, readings))
    return None


def _unless_removed(tag: str | Removed, holder: _Field, fields: list[_Field]) -> Heard:
    was_removed = any(field.says_it_was_removed(holder) for field in fields)
    return Removed(tag) if was_removed and isinstance(tag, str) else tag


def _holding(lying: object) -> Holding | None:
    """None if it is damaged. The pad will soon say it again."""
    listed = lying if isinstance(lying, list) else [lying]
    readings = [read_line(f"UID: {each}", Numbering.HEX) for each in listed if each]
    uids = tuple(reading for reading in readings if isinstance(reading, str))
    return Holding(uids) if len(uids) == len(readings) else None


def _fields_in(
    value: object, within: tuple[str, ...], depth: int = 0
) -> Iterator[_Field]:
    if not isinstance(value, dict) or depth == DEEPEST:
        return
    for name, inner in value.items():
        yield _Field(name, inner, within)
        inside = within if _ENVELOPE.fullmatch(name.lower()) else (*within, name)
        for each in inner if isinstance(inner, list) else [inner]:
            yield from _fields_in(each, inside, depth + 1)


def _read(field: _Field, numbering: Numbering) -> str | Removed | Trouble | None:
    label = "tag" if REMOVAL.fullmatch(field.name) else field.name
    match field.value:
        case str(text):
            return read_line(f"{label}: {text}", numbering)
        case list(items) if all(isinstance(item, str) for item in items):
            return read_line(f"{label}: {' '.join(items)}", numbering)
        case list(items) if all(isinstance(item, int) for item in items):
            return uid_from_bytes(items) if field.trust >= Trust.CALLED_A_CARD else None
        case int(number) if field.trust > Trust.SOME_LABEL:
            # JSON has no hex. Under another name than a UID's, it may be a counter.
            if numbering is Numbering.HEX and field.trust == Trust.CALLED_A_UID:
                numbering = Numbering.DECIMAL
            return read_line(f"UID in decimal: {number}", numbering)
    return None
