"""What one screen can draw, and how it words things."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_uppercase

from rich.cells import cell_len, set_cell_size

from companion.language.catalogues import available_languages, own_name
from companion.language.language import ENGLISH, Language
from companion.language.short_names import LABEL_CELLS, names_within
from companion.language.spelling import in_ascii
from companion.language.text import Name, Words
from companion.painting.palette import Paint, colour_of
from companion.scene.roster import Roster

#: Besides ASCII: what is in both the kernel's font and Debian's Western European ones.
CONSOLE_GLYPHS = "█░▒•·←→↑↓▲▼■ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôöùúûüÿ"
_BEYOND_CONSOLE = re.compile(f"[^ -~{CONSOLE_GLYPHS}]+")
_PLAIN_SIGNS = str.maketrans("„“”‚‘’–—×\xa0", "\"\"\"'''--x ")
#: Terminals disagree on the width of joined emoji, which would shift the line's rest.
#: So joiners, variation selectors, keycaps, skin tones and tags are left out.
_JOINING = "\u200d\ufe00-\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_UNDRAWABLE = re.compile(f"[\x00-\x1f\x7f-\x9f\ud800-\udfff{_JOINING}]")
#: A flag is two of these signs, which stand for its country's letters.
_FLAGS_AS_LETTERS = {0x1F1E6 + at: letter for at, letter in enumerate(ascii_uppercase)}
#: A longer name is shortened, however wide the screen is.
LONGEST_AT_A_SEAT = 12
#: In a menu, or of someone who is not at the table.
LONGEST_WHOLE = 40


class Look:
    """Words as this screen can draw them.

    A player is called the same on the whole screen: by their name if it is at most
    `name_width` wide, or else by as much of it as fits. A console that cannot draw the
    language speaks English.
    """

    def __init__(
        self,
        console: bool,
        language: Language = ENGLISH,
        roster: Roster | None = None,
        players: Sequence[str] = (),
        name_width: int = LONGEST_WHOLE,
        has_keyboard: bool = False,
    ) -> None:
        self.console = console
        #: Whether a key has been pressed. Until then, nothing speaks of keys.
        self.has_keyboard = has_keyboard
        self.lacks_script = console and not _console_can_draw(language)
        self.language = ENGLISH if self.lacks_script else language
        self.roster = (roster or Roster()).including(players)
        self._players, self._dots = players, "." if console else "…"
        self._labels = self._labels_within(name_width, players)
        badges = tuple(map(self.roster.badge, players))
        self._essence = (
            console,
            has_keyboard,
            self.language,
            *self._labels.items(),
            badges,
        )
        self._hash = hash((console, *self._labels.values()))

    def __eq__(self, other: object) -> bool:
        """Whether both draw the players and the words alike."""
        return isinstance(other, Look) and self._essence == other._essence

    def __hash__(self) -> int:
        return self._hash

    def text(self, words: Words) -> str:
        return self.drawable(self.language.say(words, self.label))

    def label(self, name: str) -> str:
        return self._labels.get(name) or self.shorten(self._spelt(name), LONGEST_WHOLE)

    def text_within(self, width: int, words: Words, players: Sequence[str] = ()) -> str:
        """If it is too wide, with short labels: those of `players`, or the table's."""
        if cell_len(text := self.text(words)) <= width:
            return text
        short = self._labels_within(LABEL_CELLS, players or self._players)
        text = self.language.say(words, lambda n: short.get(n) or self.label(n))
        return self.shorten(self.drawable(text), width)

    def mark(self, name: str) -> str:
        """The player's picture, in one cell."""
        picture = self.roster.badge(name).picture
        return picture.ascii if self.console else picture.glyph

    def plate(self, name: str) -> str:
        return f"{self.mark(name)} {self.label(name)}"

    def choice(self, words: Words) -> str:
        """A name that can be chosen has its picture, for a child who cannot read."""
        return self.plate(words.name) if isinstance(words, Name) else self.text(words)

    def key_name(self, name: str) -> str:
        return name if self.has_keyboard else ""

    def colour(self, name: str) -> Paint:
        return colour_of(self.roster.badge(name))

    def drawable(self, text: str) -> str:
        text = _UNDRAWABLE.sub("", text)
        if text.isascii():
            return text
        text = text.translate(_FLAGS_AS_LETTERS)
        if not self.console:
            return text
        return _BEYOND_CONSOLE.sub(_spelt_out, text.translate(_PLAIN_SIGNS))

    def shorten(self, text: str, width: int) -> str:
        if cell_len(text) <= width:
            return text
        start = set_cell_size(text, max(width - 1, 0)).rstrip()
        return start + self._dots

    def _spelt(self, name: str) -> str:
        if self.console and _BEYOND_CONSOLE.search(name):
            return self.roster.in_plain_letters(name, self.language)
        return self.drawable(name)

    def _labels_within(self, width: int, players: Sequence[str]) -> dict[str, str]:
        whole = {name: self._spelt(name) for name in players}
        short = names_within(width, whole.values(), self._dots)
        return {name: short[text] for name, text in whole.items()}


def _console_can_draw(language: Language) -> bool:
    return language is ENGLISH or not _BEYOND_CONSOLE.search(own_name(language.code))


def english_name(code: str) -> str:
    from babel import Locale  # its locale data is slow to load

    return Locale.parse(code).english_name or code


def _spelt_out(run: re.Match[str]) -> str:
    text = unicodedata.normalize("NFKC", run[0])
    if spelt := in_ascii(text):
        return spelt
    for code in available_languages():
        if own_name(code) == text:
            return english_name(code)
    return "?" * len(text)
