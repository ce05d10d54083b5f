"""Finds the tag that a JSON message tells of, by the names of its fields. No I/O."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hardware.readers.numbering import Numbering, uid_from_bytes, uid_from_number
from hardware.readers.reader import Heard, Holding, Removed
from hardware.readers.trouble import Trouble
from hardware.readers.uid_text import find_uid
from hardware.readers.uid_trust import REMOVAL, Trust, trust_in_name

#: Our own pads send this field: a list of the tags on them, or the one tag, or "".
LYING = "lying"
DEEPEST = 8
_SAYS_WHAT_HAPPENED = re.compile(r"event|type|state|status|action|method", re.I)
_SAYS_IT_IS_THERE = re.compile(r"present|detected", re.I)


class _Field(NamedTuple):
    """One value in a message, and where it stands."""

    name: str
    value: object
    #: The names of the objects that it stands in, from the outermost.
    within: tuple[str, ...]

    @property
    def trust(self) -> Trust:
        if self.name.lower() != "id":
            trust = trust_in_name(self.name)
        else:
            trust = Trust.SOME_LABEL  # everything has one
        if trust != Trust.SOME_LABEL or not self.within:
            return trust
        # Another sensor on the same topic files its values under its own name.
        is_of_a_card = max(map(trust_in_name, self.within)) >= Trust.CALLED_A_CARD
        return trust if is_of_a_card else Trust.NONE

    @property
    def tells_of_a_removal(self) -> bool:
        if _SAYS_WHAT_HAPPENED.search(self.name):
            return isinstance(self.value, str) and bool(REMOVAL.search(self.value))
        if _SAYS_IT_IS_THERE.search(self.name):
            return self.value is False
        return bool(self.value and REMOVAL.search(self.name))


def read_fields(message: dict[str, object], numbering: Numbering) -> Heard | None:
    if LYING in message:
        return _holding(message[LYING])
    fields = list(_fields_in(message, within=()))
    found = _most_trusted_reading(fields, numbering)
    if isinstance(found, str) and any(field.tells_of_a_removal for field in fields):
        return Removed(found)
    return found


def _holding(lying: object) -> Holding | None:
    """None if it is damaged. The pad will soon say it again."""
    listed = lying if isinstance(lying, list) else [lying]
    readings = [find_uid(f"UID: {each}", Numbering.HEX) for each in listed if each]
    uids = tuple(reading for reading in readings if isinstance(reading, str))
    return Holding(uids) if len(uids) == len(readings) else None


def _fields_in(value: object, within: tuple[str, ...]) -> Iterator[_Field]:
    if not isinstance(value, dict) or len(within) == DEEPEST:
        return
    for name, inner in value.items():
        yield _Field(name, inner, within)
        for each in inner if isinstance(inner, list) else [inner]:
            yield from _fields_in(each, (*within, name))


def _most_trusted_reading(
    fields: list[_Field], numbering: Numbering
) -> str | Trouble | None:
    for trust in (Trust.CALLED_A_UID, Trust.CALLED_A_CARD, Trust.SOME_LABEL):
        trusted = [field for field in fields if field.trust == trust]
        readings = {_read(field, numbering) for field in trusted} - {None}
        if uids := [reading for reading in readings if isinstance(reading, str)]:
            return uids[0] if len(uids) == 1 else None
        if readings and trust > Trust.SOME_LABEL:
            return readings.pop()
    return None


def _read(field: _Field, numbering: Numbering) -> str | Trouble | None:
    is_called_a_uid = field.trust == Trust.CALLED_A_UID
    match field.value:
        case bool():
            return None
        case int(number) if is_called_a_uid and numbering is Numbering.HEX:
            return uid_from_number(number) if number else None  # JSON has no hex
        case list(items) if all(isinstance(item, int) for item in items):
            return uid_from_bytes(items) if field.trust > Trust.SOME_LABEL else None
        case list(items) if all(isinstance(item, str) for item in items):
            return find_uid(f"{_label(field)}: {' '.join(items)}", numbering)
        case int(value) if field.trust > Trust.SOME_LABEL:
            return find_uid(f"{_label(field)} in decimal: {value}", numbering)
        case str(value):
            return find_uid(f"{_label(field)}: {value}", numbering)
    return None


def _label(field: _Field) -> str:
    return "UID" if field.trust == Trust.CALLED_A_UID else field.name
