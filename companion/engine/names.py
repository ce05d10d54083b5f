"""Players' names: what is allowed, and when two are the same."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from companion.engine.contract import Refused
from companion.engine.phrases import excerpt

LONGEST_NAME = 40
_SEPARATORS = ",;\t，；、"
QUOTED = r'"(?:[^"]|""){0,200}"|“[^”]{0,200}”'
_LISTED_NAME = re.compile(
    rf"[^\S\t]*(?:({QUOTED})[^\S\t]*|([^{_SEPARATORS}]*))(?:[{_SEPARATORS}]|\Z)"
)
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def name_key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", re.sub("[\ufeff\u200b]", "", text)).strip()
    if len(name) > LONGEST_NAME:
        raise Refused(
            f"The name {excerpt(name)} is too long. Use at most {LONGEST_NAME} characters."
        )
    categories = {unicodedata.category(letter) for letter in name}
    if categories & {"Cc", "Cs", "Zl", "Zp"} or _DIRECTION_MARKS & set(name):
        raise Refused(
            f"The name {excerpt(name)} holds a character that cannot be shown. Type it again."
        )
    if categories <= {"Cf", "Zs", "Mn"}:
        raise Refused("A name is empty. Give every player a name, with commas between.")
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if twin := names.get(name_key(name)):
            raise Refused(
                f"{twin} and {name} count as the same name. Give each player a different one."
            )
        names[name_key(name)] = name
    return tuple(names.values())


def split_names(text: str) -> list[str]:
    """`Ana, Mary Ann, "Smith, J"` as three names."""
    text = text.strip().rstrip(_SEPARATORS + " ")
    found = [
        match for match in _LISTED_NAME.finditer(text) if match.start() < len(text)
    ]
    return [match[2] if match[1] is None else unquoted(match[1]) for match in found]


def find_name(text: str, names: Sequence[str]) -> str | None:
    return next((name for name in names if name_key(name) == name_key(text)), None)


def unquoted(name: str) -> str:
    return name[1:-1].replace('""', '"') if re.fullmatch(QUOTED, name) else name
