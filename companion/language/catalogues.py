"""The languages there are: English, and one for each file in `translations/`."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from companion.language.language import ENGLISH, Language

TRANSLATIONS = Path(__file__).parent / "translations"
#: In gettext's order. `LANGUAGE` may list several, with colons between.
_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def available_languages() -> tuple[str, ...]:
    """Their codes, English first."""
    return (ENGLISH.code, *sorted(path.stem for path in TRANSLATIONS.glob("*.po")))


@cache
def load_language(code: str) -> Language:
    """`code` is one of `available_languages`."""
    if code == ENGLISH.code:
        return ENGLISH
    return Language.from_file(TRANSLATIONS / f"{code}.po")


@cache
def own_name(code: str) -> str:
    """What its speakers call the language, without loading its catalogue."""
    from babel import Locale

    return Locale.parse(code).get_language_name() or code


def first_available(wishes: Iterable[str]) -> str | None:
    """The code of the first that we have, of locales such as `de_AT` or `ja-JP`."""
    codes = (re.split(r"[-_.@;]", wish.strip().lower())[0] for wish in wishes)
    available = available_languages()
    return next((code for code in codes if code in available), None)


def language_of_locale(environment: Mapping[str, str]) -> Language:
    values = (environment.get(name) for name in _LOCALE_VARIABLES)
    wishes = next(filter(None, values), "").split(":")
    return load_language(first_available(wishes) or ENGLISH.code)
