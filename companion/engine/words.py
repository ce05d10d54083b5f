"""The one vocabulary: from what people type to a word, and back."""

import re
import unicodedata

from companion.engine.contract import Refused
from companion.engine.names import QUOTED, unquoted

ROWS = ("row1", "row2", "row3", "row4")

_GAP = r"\s,;，；、"
_NAMING = r"[@＠]|(?:join[0-9]{0,2}|leave)[=＝]"
_NAMED = re.compile(rf"({_NAMING})(.*)", re.IGNORECASE | re.DOTALL)
_TOKEN = re.compile(
    rf"""(?P<comment>[\#＃].*)
    | (?:{_NAMING})(?:{QUOTED})
    | (?:row|ｒｏｗ)[ \u3000\xa0]+\d(?![^{_GAP}\#])
    | (?:totals|hands)[ ]?=?[ ]?[-+]?\d+(?:[ ]*/[ ]*[-+]?\d+)+
    | [^{_GAP}\#＃]+""",
    re.IGNORECASE | re.VERBOSE,
)
_COUNTS = re.compile(r"(totals|hands)=?([-+]?[0-9].*)")


def tidy(text: str) -> str:
    """One word in its usual spelling: `Row ２` is `row2`, `@"Mary Ann"` is `@Mary Ann`."""
    if named := _NAMED.fullmatch(text.strip()):
        return _plain(named[1]) + unquoted(named[2].strip())
    word = _plain(text)
    if counts := _COUNTS.fullmatch(word):
        return f"{counts[1]}={counts[2]}"
    return (word.lstrip("0") or "0") if word.isascii() and word.isdigit() else word


def split_words(line: str) -> list[str]:
    """The words of one line of a record, without its comment."""
    return [tidy(token[0]) for token in _TOKEN.finditer(line) if not token["comment"]]


def spell(word: str) -> str:
    """A word as a record must hold it."""
    named = _NAMED.fullmatch(word)
    return named[1] + quote(named[2], also=" ") if named else word


def quote(name: str, also: str = "") -> str:
    plain = all(
        letter.isalnum() or (letter in "-_.' " and letter not in also)
        for letter in name
    )
    return name if plain else '"' + name.replace('"', '""') + '"'


def counts_in(word: str, players: tuple[str, ...]) -> list[int]:
    """The numbers of `totals=5/3/0` or `hands=4/5/2`, one for each seat."""
    kind, _, text = word.partition("=")
    parts = text.split("/")
    if len(parts) != len(players) or not all(
        re.fullmatch(r"[-+]?[0-9]{1,4}", part) for part in parts
    ):
        raise Refused(
            f"Give a whole number for each player, in seat order: {kind}={'/'.join(players)}."
        )
    return [int(part) for part in parts]


def _plain(text: str) -> str:
    return "".join(
        unicodedata.normalize("NFKC", text).lower().replace("−", "-").split()
    )
