"""Finds the tag that a JSON message tells of, by the names of its fields. No I/O."""

from collections.abc import Iterator
from typing import NamedTuple

from hardware.readers.numbering import Numbering, uid_from_bytes
from hardware.readers.reader import Heard, Holding, Removed
from hardware.readers.trouble import Trouble
from hardware.readers.uid_text import read_line
from hardware.readers.uid_trust import REMOVAL, Trust, in_words, trust_in_name

#: Our own pads send this field: a list of the tags on them, or the one tag, or "".
LYING = "lying"
DEEPEST = 8
#: Objects that only wrap a message, and say nothing of whose it is.
_ENVELOPES = {"body", "data", "event", "message", "msg", "params", "payload", "result"}
_WHAT_HAPPENED = {"action", "event", "method", "state", "status", "type"}
_IT_IS_THERE = {"detected", "present"}
_FILLERS = {"card", "is", "tag"}
_NO = (False, None, "", "false", "no")


class _Field(NamedTuple):
    """One value in a message, and where it stands."""

    #: In lower-case words: `tagLost` is "tag lost".
    name: str
    value: object
    #: The names of the objects that it stands in, from the outermost.
    within: tuple[str, ...]

    @property
    def trust(self) -> Trust:
        is_an_id = self.name == "id"  # everything has one
        if not is_an_id and trust_in_name(self.name) >= Trust.CALLED_A_CARD:
            return trust_in_name(self.name)
        # Another sensor on the same topic files its values under its own name.
        if self.within and max(map(trust_in_name, self.within)) < Trust.CALLED_A_CARD:
            return Trust.NONE
        return Trust.ALONE if is_an_id else Trust.SOME_LABEL

    def says_it_was_removed(self, uid: "_Field") -> bool:
        if self.within != uid.within[: len(self.within)]:
            return False
        words = set(self.name.split()) - _FILLERS
        if words & _WHAT_HAPPENED and isinstance(self.value, str):
            return _is_a_removal(in_words(self.value))
        if words and words <= _IT_IS_THERE:
            return self.value in _NO
        return len(words) == 1 and _is_a_removal(self.name) and self.value not in _NO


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


def _is_a_removal(words: str) -> bool:
    return bool(REMOVAL.search(words)) or words.endswith("remove")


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
    for key, inner in value.items():
        name = in_words(key)
        yield _Field(name, inner, within)
        inside = within if name in _ENVELOPES else (*within, name)
        for each in inner if isinstance(inner, list) else [inner]:
            yield from _fields_in(each, inside, depth + 1)


def _read(field: _Field, numbering: Numbering) -> str | Removed | Trouble | None:
    is_about_a_tag = field.trust > Trust.SOME_LABEL
    match field.value:
        case str(text):
            return read_line(f"{field.name}: {text}", numbering)
        case list(items) if all(isinstance(item, str) for item in items):
            return read_line(f"{field.name}: {' '.join(items)}", numbering)
        case list(items) if all(isinstance(item, int) for item in items):
            return uid_from_bytes(items) if is_about_a_tag else None
        case int(number) if is_about_a_tag:
            # JSON has no hex. Under another name than a UID's, it may be a counter.
            if numbering is Numbering.HEX and field.trust == Trust.CALLED_A_UID:
                numbering = Numbering.DECIMAL
            return read_line(f"UID in decimal: {number}", numbering)
    return None
