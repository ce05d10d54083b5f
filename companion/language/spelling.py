"""Names in plain letters, for a font or a voice that has no others."""

import re
import unicodedata
from functools import lru_cache

_SPELLINGS = str.maketrans(
    {
        "ß": "ss",
        "æ": "ae",
        "Æ": "Ae",
        "ø": "o",
        "Ø": "O",
        "ł": "l",
        "Ł": "L",
        "đ": "d",
        "Đ": "D",
        "’": "'",
        "ー": "-",
    }
)
_KANA = re.compile(r"(?:HIRAGANA|KATAKANA) LETTER (SMALL )?(\w+)")
_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji"}


@lru_cache(maxsize=256)
def in_ascii(text: str) -> str | None:
    """None unless it takes only dropping accents or spelling out kana."""
    spelt = ""
    for letter in unicodedata.normalize("NFKC", text).translate(_SPELLINGS):
        if kana := _KANA.fullmatch(unicodedata.name(letter, "")):
            sound = kana[2].lower()
            if not kana[1]:
                spelt += _HEPBURN.get(sound, sound)
            elif sound != "tu":
                spelt = spelt[:-1] + (
                    sound[-1] if spelt.endswith(("shi", "chi", "ji")) else sound
                )
        else:
            spelt += "".join(
                part
                for part in unicodedata.normalize("NFD", letter)
                if not unicodedata.combining(part)
            )
    if not spelt.isascii():
        return None
    starts_with_kana = bool(text) and _KANA.match(unicodedata.name(text[0], ""))
    return spelt.capitalize() if starts_with_kana else spelt
