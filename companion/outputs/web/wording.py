"""Which language a browser gets, and JSON in that language."""

import re
from collections.abc import Mapping
from typing import Any

from aiohttp import web

from companion.formats.markup import UNWORDED
from companion.language.catalogues import (
    available_languages,
    first_available,
    load_language,
    own_name,
)
from companion.language.language import Labeller, Language
from companion.language.text import Text

#: The switch sets it. `static/language.js` has the same name.
COOKIE = "language"
MOST_WISHES = 20
SWITCH = Text("Language")
#: What `static/follow.js` can say of the connection.
LINK_STATES = {
    "connecting": Text("Connecting…"),
    "live": Text("Live"),
    "stale": Text("Out of date: reconnecting…"),
    "full": Text("Too many are watching. This page starts when one leaves."),
}
_QUALITY = re.compile(r";\s*q=([01](?:\.[0-9]*)?)")


def language_for(request: web.Request, otherwise: Language) -> Language:
    """The one chosen with the switch, or else the browser's first that we have."""
    listed = request.headers.get("Accept-Language", "").split(",")[:MOST_WISHES]
    wishes = sorted(filter(_quality, listed), key=_quality, reverse=True)
    code = first_available([request.cookies.get(COOKIE, ""), *wishes])
    return load_language(code) if code else otherwise


def languages_on_offer() -> dict[str, str]:
    """From each code to what that language calls itself."""
    return {code: own_name(code) for code in available_languages()}


def worded(value: Any, language: Language, label: Labeller = str) -> Any:
    """Mappings and lists of `Words`, as plain JSON values."""
    if isinstance(value, UNWORDED):
        return language.say(value, label)
    if isinstance(value, Mapping):
        return {key: worded(each, language, label) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [worded(each, language, label) for each in value]
    return value


def _quality(wish: str) -> float:
    found = _QUALITY.search(wish)
    return float(found[1]) if found else 1.0
