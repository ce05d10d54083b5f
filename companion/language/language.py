"""A language: it turns `Words` into a string, through a gettext catalogue."""

import io
from collections.abc import Callable
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Self

from companion.language.text import (
    Average,
    Fact,
    Joint,
    Listed,
    Name,
    Plural,
    Text,
    TextIn,
    Words,
    sentence,
)

#: Gives the form in which an output shows a player's name.
Labeller = Callable[[str], str]
_IN_ANY_LANGUAGE = {Joint.SPACED: "   ", Joint.SLASH: "/"}


class Language:
    """One catalogue, with the plurals and lists of its locale."""

    def __init__(self, locale: str, catalogue: NullTranslations) -> None:
        self.locale = locale
        self._catalogue = catalogue

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """Reads the `.po` file itself, so there is no compiled copy to go stale."""
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        with path.open("rb") as file:
            catalogue = read_po(file)
        compiled = io.BytesIO()
        write_mo(compiled, catalogue)
        compiled.seek(0)
        return cls(str(catalogue.locale), GNUTranslations(compiled))

    @property
    def code(self) -> str:
        """Such as `en`."""
        return self.locale.partition("_")[0]

    def say(self, words: Words, label: Labeller = str) -> str:
        match words:
            case str() | int():
                return str(words)
            case Name(name):
                return label(name)
            case Average(value):
                return f"{value:.1f}".replace(".", self._decimal_sign())
            case Text():
                fields = {name: self.say(value, label) for name, value in words.fields}
                return self.pattern(words).format_map(fields)
            case Listed(items, joint):
                return self._join([self.say(item, label) for item in items], joint)
            case Fact():
                return self.say(sentence(words), label)

    def pattern(self, text: Text) -> str:
        """The message in this language, with its fields still to be filled in."""
        match text:
            case Plural():
                return self._catalogue.ngettext(text.message, text.many, text.count)
            case TextIn():
                return self._catalogue.pgettext(text.context, text.message)
            case _:
                return self._catalogue.gettext(text.message)

    def _decimal_sign(self) -> str:
        from babel.numbers import get_decimal_symbol  # its locale data is slow to load

        return get_decimal_symbol(self.locale)

    def _join(self, items: list[str], joint: Joint) -> str:
        if len(items) < 2:
            return "".join(items)
        if joint in _IN_ANY_LANGUAGE:
            return _IN_ANY_LANGUAGE[joint].join(items)
        if joint is Joint.COMMA:
            return self._between(TextIn("list", "{first}, {second}")).join(items)
        if joint is Joint.SENTENCES:
            gap = self._between(TextIn("sentences", "{first} {second}"))
            return gap.join(filter(None, items))
        from babel.lists import format_list  # its locale data is slow to load

        if joint is Joint.OR:
            return format_list(items, "or", self.locale)
        return format_list(items, "standard", self.locale)

    def _between(self, pair: Text) -> str:
        return self.pattern(pair).format(first="", second="")


#: The messages' own language. British lists have no comma before "and".
ENGLISH = Language("en_GB", NullTranslations())
