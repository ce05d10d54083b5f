"""The letters that a name can be spelt from, and what each key does to a name."""

import unicodedata
from dataclasses import dataclass

from companion.engine.errors import Refused
from companion.language.language import Language
from companion.language.text import Text, TextIn, Words
from companion.menus.entry.keypad import Cap, Caps

SPACE = Cap("_", TextIn("key", "space"))
HYPHEN = Cap("-", TextIn("key", "hyphen"))
APOSTROPHE = Cap("'", TextIn("key", "apostrophe"))
LONG_VOWEL = Cap("ー", TextIn("key", "long vowel"))
ACCENT = Cap("^", TextIn("key", "accent"))
VOICED = Cap("゛", TextIn("key", "two strokes"))
HALF_VOICED = Cap("゜", TextIn("key", "small circle"))
SMALL = Cap("小", TextIn("key", "small kana"))

_HIRAGANA = (
    "あいうえおかきくけこさしすせそ",
    "たちつてとなにぬねのはひふへほ",
    "まみむめもやゆよらりるれろ",
    "わをん",
)
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True)
class Alphabet:
    """One script, as the lines of a keypad."""

    name: Words
    lines: tuple[Caps, ...]
    #: The codes of the languages that begin with it.
    first_for: tuple[str, ...] = ()


def _lines(letters: tuple[str, ...], *signs: Cap) -> tuple[Caps, ...]:
    *full, last = (tuple(map(Cap, line)) for line in letters)
    return (*full, (*last, *signs))


def _in_both_scripts(*rings: str) -> tuple[str, ...]:
    return (*rings, *(ring.translate(_TO_KATAKANA) for ring in rings))


def _with_mark(kana: str, mark: str) -> tuple[str, ...]:
    rings = (each + unicodedata.normalize("NFC", each + mark) for each in kana)
    return _in_both_scripts(*rings)


_KANA_SIGNS = (LONG_VOWEL, VOICED, HALF_VOICED, SMALL, SPACE)
_KATAKANA = tuple(line.translate(_TO_KATAKANA) for line in _HIRAGANA)
_LATIN = ("ABCDEFGHI", "JKLMNOPQR", "STUVWXYZ", "ÄÖÜß")
ALPHABETS = (
    Alphabet(Text("Latin letters"), _lines(_LATIN, ACCENT, SPACE, HYPHEN, APOSTROPHE)),
    Alphabet(Text("Hiragana"), _lines(_HIRAGANA, *_KANA_SIGNS), first_for=("ja",)),
    Alphabet(Text("Katakana"), _lines(_KATAKANA, *_KANA_SIGNS)),
)
#: Each press of such a key turns the last letter into the next of its ring.
_RINGS = {
    ACCENT: (
        *("aáàâãå", "cçćč", "eéèêë", "iíìîï", "lł", "nñ", "oóòôõø"),
        *("sšş", "uúùû", "yý", "zžż"),
    ),
    VOICED: _with_mark("うかきくけこさしすせそたちつてとはひふへほ", "\u3099"),
    HALF_VOICED: _with_mark("はひふへほ", "\u309a"),
    SMALL: _in_both_scripts(
        "あぁ", "いぃ", "うぅ", "えぇ", "おぉ", "つっ", "やゃ", "ゆゅ", "よょ", "わゎ"
    ),
}


def first_alphabet(language: Language) -> Alphabet:
    own = (each for each in ALPHABETS if language.code in each.first_for)
    return next(own, ALPHABETS[0])


def spelt_on(name: str, cap: Cap) -> str:
    """The name with that key pressed. Each of its words gets a capital."""
    if cap in _RINGS:
        return name[:-1] + _turned(name[-1:], _RINGS[cap])
    if cap == SPACE:
        return f"{name.rstrip()} " if name else ""
    begins_a_word = not name or name[-1] in " -'"
    return name + (cap.letter if begins_a_word else cap.letter.lower())


def _turned(letter: str, rings: tuple[str, ...]) -> str:
    for ring in (*rings, *map(str.upper, rings)):
        if letter and letter in ring:
            return ring[(ring.index(letter) + 1) % len(ring)]
    raise Refused(Text("That sign does not fit here. Enter its letter first."))
