"""How actions are spelt: from what people type to a word, to a value, and back."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from companion.engine.inputs import (
    CALLS,
    ROWS,
    Action,
    Call,
    Card,
    Control,
    Counts,
    Join,
    Leave,
    OtherTag,
    Player,
    Row,
)
from companion.engine.levels import Level
from companion.engine.names import QUOTED, unquoted

_GAP = r"\s,;，；、"
_LEVELS = "|".join(level.value for level in Level)
_NAMING = rf"[@＠]|(?:join[0-9]{{0,2}}(?:-(?:{_LEVELS}))?|leave)[=＝]"
_NAMED = re.compile(rf"({_NAMING})(.*)", re.IGNORECASE | re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<comment>[\#＃].*)
    | (?:{_NAMING})(?:{QUOTED})                                 # @"Mary Ann"
    | (?:row|ｒｏｗ)[ \u3000\xa0]+\d(?![^{_GAP}\#])               # row 2
    | [a-z]{{2,20}}[ ]?=?[ ]?[-+]?\d+(?:[ ]*/[ ]*[-+]?\d+)+     # totals 5 / 0 / 9
    | [^{_GAP}\#＃]+""",
    re.IGNORECASE | re.VERBOSE,
)
_COUNTS_WITHOUT_EQUALS = re.compile(r"([a-z]{2,20})([-+]?[0-9]+/.*)")
_COUNTS = re.compile(r"([a-z]+)=(.*)", re.DOTALL)
_JOIN = re.compile(rf"join([0-9]*)(?:-({_LEVELS}))?=(.*)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?[0-9]{1,4}")
_NO_SUCH_SEAT = 0
_FIXED: dict[str, Action] = {
    **{control.value: control for control in Control},
    **{f"row{row.number}": row for row in ROWS},
}


@dataclass(frozen=True)
class Token:
    """A word of a line, and where it stands in it."""

    word: str
    start: int
    end: int


def tidy(text: str) -> str:
    """A word in its usual spelling: `Row ２` is `row2`, `@"A B"` is `@A B`."""
    if named := _NAMED.fullmatch(text.strip()):
        return _plain(named[1]) + unquoted(named[2].strip())
    word = _plain(text)
    if counts := _COUNTS_WITHOUT_EQUALS.fullmatch(word):
        return f"{counts[1]}={counts[2]}"
    if word.isascii() and word.isdigit():
        return word.lstrip("0") or "0"
    return word


def tokens(line: str) -> Iterator[Token]:
    """The words of a typed line, or of a line of a record, without its comment."""
    for found in _TOKEN.finditer(line):
        if not found["comment"]:
            yield Token(tidy(found[0]), found.start(), found.end())


def split_words(line: str) -> list[str]:
    return [token.word for token in tokens(line)]


def parse(word: str) -> Action:
    """The meaning of a tidy word. What is nothing else is left to the game's rules."""
    if word in _FIXED:
        return _FIXED[word]
    if word in CALLS:
        return CALLS[word]
    if word.startswith("@"):
        return Player(word.removeprefix("@"))
    if word.startswith("leave="):
        return Leave(word.removeprefix("leave="))
    if join := _JOIN.fullmatch(word):
        return Join(join[3], _seat(join[1]), Level(join[2]) if join[2] else None)
    if counts := _COUNTS.fullmatch(word):
        return Counts(counts[1], _numbers(counts[2]))
    return Card(word)


def parse_line(line: str) -> list[Action]:
    return [parse(word) for word in split_words(line)]


def spell(action: Action) -> str:
    """The word that `parse` reads as this action."""
    match action:
        case Card(face):
            return face
        case Row(number):
            return f"row{number}"
        case Player(name):
            return f"@{name}"
        case Control() | Call():
            return str(action.value)
        case Counts(of, numbers):
            return f"{of}={'/'.join(map(str, numbers))}"
        case Join(name, seat, level):
            as_computer = f"-{level.value}" if level else ""
            return f"join{'' if seat is None else seat}{as_computer}={name}"
        case Leave(name):
            return f"leave={name}"
        case OtherTag():
            return "?"


def spell_in_line(action: Action) -> str:
    """The word as a record must hold it, among others."""
    word = spell(action)
    if named := _NAMED.fullmatch(word):
        return named[1] + quote(named[2], also=" ")
    return word


def quote(name: str, also: str = "") -> str:
    """The name, in quotes if it holds a special character or one of `also`."""
    harmless = set("-_.' ") - set(also)
    if all(letter.isalnum() or letter in harmless for letter in name):
        return name
    return '"' + name.replace('"', '""') + '"'


def _seat(digits: str) -> int | None:
    if not digits:
        return None
    significant = digits.lstrip("0")
    return int(significant) if _NUMBER.fullmatch(significant) else _NO_SUCH_SEAT


def _numbers(text: str) -> tuple[int, ...]:
    parts = text.split("/")
    if not all(map(_NUMBER.fullmatch, parts)):
        return ()
    return tuple(map(int, parts))


def _plain(text: str) -> str:
    lower = unicodedata.normalize("NFKC", text).lower()
    return "".join(lower.replace("−", "-").split())
