"""Players' names: what is allowed, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from companion.engine import refusals
from companion.engine.errors import Refused

LONGEST_NAME = 40
QUOTED = r'"(?:[^"]|""){0,200}"|“[^”]{0,200}”'
_SEPARATORS = ",;\t，；、"
_LISTED_NAME = re.compile(
    rf"""[^\S\t]*
    (?: (?P<quoted>{QUOTED}) [^\S\t]* | (?P<bare>[^{_SEPARATORS}]*) )
    (?: [{_SEPARATORS}] | \Z )""",
    re.VERBOSE,
)
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
#: Unicode categories: controls, surrogates and line breaks; then what draws nothing.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_INVISIBLE = {"Cf", "Zs", "Mn"}
#: Variation selectors, the soft hyphen, and marks that only guide the layout.
_UNSEEN = [
    *range(0xFE00, 0xFE10),
    *range(0xE0100, 0xE01F0),
    0xAD,
    0x200E,
    0x200F,
    0x2060,
]
_LOOK_ALIKES = {
    **dict.fromkeys(_UNSEEN, ""),
    **dict.fromkeys(map(ord, "’‘ʼ´`′"), "'"),
    **dict.fromkeys(map(ord, "‐‑–"), "-"),
    ord("ı"): "i",
}
#: What a Turkish İ becomes in lower case.
_DOTTED_I = "i\u0307"


def name_key(name: str) -> str:
    """Equal for all spellings of one name, whichever keyboard typed it."""
    plain = _seat_key(name.translate(_LOOK_ALIKES)).translate(_LOOK_ALIKES)
    return _seat_key(plain.replace(_DOTTED_I, "i"))


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).strip()
    if len(name) > LONGEST_NAME:
        raise Refused(refusals.NameTooLong(name, LONGEST_NAME))
    categories = {unicodedata.category(letter) for letter in name}
    if categories & _UNPRINTABLE or _DIRECTION_MARKS & set(name):
        raise Refused(refusals.NameCannotBeShown(name))
    if categories <= _INVISIBLE:
        raise Refused(refusals.NameEmpty())
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if twin := names.get(_seat_key(name)):
            raise Refused(refusals.NamesAlike(twin, name))
        names[_seat_key(name)] = name
    return tuple(names.values())


def split_names(text: str) -> list[str]:
    """`Ana, Mary Ann, "Smith, J"` as three names."""
    text = text.strip().rstrip(_SEPARATORS + " ")
    return [
        unquoted(found["quoted"]) if found["quoted"] else found["bare"]
        for found in _LISTED_NAME.finditer(text)
        if found.start() < len(text)
    ]


def find_name(text: str, names: Sequence[str]) -> str | None:
    wanted = name_key(text)
    alike = (name for name in names if name_key(name) == wanted)
    return find_seat(text, names) or next(alike, None)


def find_seat(text: str, names: Sequence[str]) -> str | None:
    """The name that could not sit beside this one."""
    wanted = _seat_key(text)
    return next((name for name in names if _seat_key(name) == wanted), None)


def unquoted(name: str) -> str:
    if re.fullmatch(QUOTED, name):
        return name[1:-1].replace('""', '"')
    return name


def _seat_key(name: str) -> str:
    """Ignores only case, width and spacing. Stored games rest on it: never widen it."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
