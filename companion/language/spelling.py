"""Names in other letters, for a font or a voice that lacks their own."""

import re
import unicodedata
from functools import lru_cache

_SPELLINGS = str.maketrans(
    {
        "ä": "ae",
        "ö": "oe",
        "ü": "ue",
        "Ä": "Ae",
        "Ö": "Oe",
        "Ü": "Ue",
        "ß": "ss",
        "ẞ": "SS",
        "æ": "ae",
        "Æ": "Ae",
        "ø": "o",
        "Ø": "O",
        "ł": "l",
        "Ł": "L",
        "đ": "d",
        "Đ": "D",
        "’": "'",
        "・": " ",
    }
)
KANA = re.compile("[ぁ-ゖァ-ヶ][ぁ-ゖァ-ヶー]*")
#: These change the syllable before them. jaconv would spell each as one of its own.
_SMALL = dict(zip("ぁぃぅぇぉ", "aiueo", strict=True))
_LONG = "ー"
#: What a lone vowel becomes before a small one, as in ウィ.
_GLIDES = {"う": "w", "い": "y"}
#: Patterns that bring a foreign name, in order, down to syllables of Japanese.
_TOWARDS_SYLLABLES = (
    ("sch", "sh"),
    ("ph", "f"),
    ("th", "t"),
    ("ch(?=[lr])|ck|q|c(?![ehiy])", "k"),
    ("c(?!h)", "s"),
    ("x", "ks"),
    ("l", "r"),
    ("v", "b"),
    ("ue", "u"),
    ("(?<=[aeiou])h(?![aeiouy])", ""),
    ("y(?![auo])", "i"),
    (r"([mnr])\1|([a-z])\2\b", r"\1\2"),
    ("(ch|sh|ts)(?![aeiouy])", r"\1u"),
    (r"([td])(?![aeiouy]|su|\1)", r"\1o"),
    (r"([bfgjkmprswz])(?![aeiouy]|\1|(?<=s)h)", r"\1u"),
)
#: jaconv reads these as native syllables, so that Tina would be China.
_FOREIGN_SYLLABLES = {
    "ti": "ティ",
    "di": "ディ",
    "tu": "トゥ",
    "du": "ドゥ",
    "wo": "ウォ",
}


@lru_cache(maxsize=256)
def in_ascii(text: str) -> str | None:
    """None unless it takes only spelling out umlauts and kana, or dropping accents."""
    whole = unicodedata.normalize("NFKC", text)
    spelt = whole.translate(_SPELLINGS)
    if whole.isupper() and len(whole) > 1:
        spelt = spelt.upper()
    spelt = KANA.sub(lambda run: _in_latin_letters(run[0]).capitalize(), spelt)
    parts = unicodedata.normalize("NFD", spelt.replace(_LONG, "-"))
    plain = "".join(part for part in parts if not unicodedata.combining(part))
    return plain if plain.isascii() else None


def in_katakana(text: str) -> str:
    """Kana as they are, and Latin words roughly. A single letter stays a letter."""
    import jaconv  # slow to load

    def by_sound(word: re.Match[str]) -> str:
        if word[0].isupper() and not re.search("[AEOU]", word[0]):
            return word[0]  # such as HDMI
        sounds = (in_ascii(word[0]) or "").lower()
        for pattern, simpler in _TOWARDS_SYLLABLES:
            sounds = re.sub(pattern, simpler, sounds)
        for syllable, kana in _FOREIGN_SYLLABLES.items():
            sounds = sounds.replace(syllable, kana)
        return str(jaconv.alphabet2kana(sounds))

    return str(jaconv.hira2kata(re.sub("[A-Za-zÀ-ÖØ-öø-ž]{2,}", by_sound, text)))


def _in_latin_letters(kana: str) -> str:
    """Hepburn, with long vowels doubled."""
    import jaconv  # slow to load

    hiragana = jaconv.kata2hira(kana).replace("ゖ", "け").replace("ゕ", "か")
    spelt = before = ""
    for piece in filter(None, re.split(f"([{''.join(_SMALL)}{_LONG}])", hiragana)):
        if piece == _LONG:
            spelt += spelt[-1:]
        elif piece in _SMALL:
            spelt = spelt[:-1] + _GLIDES.get(before[-1:], "") + _SMALL[piece]
        else:
            spelt += jaconv.kana2alphabet(piece).replace("xtsu", "")
        before = piece
    return spelt.replace("cch", "tch")
