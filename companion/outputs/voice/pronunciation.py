"""From words to text that an engine reads as a person would, and that is only text."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from functools import cache
from gettext import NullTranslations

from companion.language.catalogues import own_name
from companion.language.language import Labeller, Language
from companion.language.spelling import KANA, in_ascii, in_katakana
from companion.language.text import Average, Name, Plural, Text, TextIn, Words
from companion.scene.roster import Roster

_SIGNS = {
    r"\s*(?:->|→)\s*": TextIn("spoken for the arrow in 3 -> 5", "to"),
    r"(?<=\d) x |(?<=\()x(?=\d)|\s*×\s*": TextIn("spoken for the x in 10 x 4", "times"),
    r"\s*[+＋]\s*(?=\d)": TextIn("spoken for +", "plus"),
    r"(?<![0-9A-Za-z])[-−](?=\d)": TextIn("spoken for the sign of -3", "minus"),
}
#: Any other sign could open an engine's markup: [[phonemes]], <tags> or commands.
_PUNCTUATION = frozenset(".,:;!?'-。、！？")
_STAND_INS = str.maketrans(
    {
        **dict.fromkeys("/()", ", "),
        **dict.fromkeys("（）：】", "、"),
        "’": "'",
        "〜": "から",
    }
)
#: Japanese for children has spaces between phrases, where Open JTalk would pause.
_SPACE_IN_JAPANESE = re.compile("(?<=[、-ヿ一-鿿！？]) | (?=[、-ヿ一-鿿！？])")
#: As after a heading, or between columns.
_WIDE_GAP = re.compile(" {2,}|\u3000+")
#: Pico reads "play 2s" as "play two seconds".
_PLURALS = {
    "1": "ones",
    "2": "twos",
    "3": "threes",
    "4": "fours",
    "5": "fives",
    "6": "sixes",
    "7": "sevens",
    "8": "eights",
    "9": "nines",
}
#: Pico reads "Reihe 2." as "Reihe zweite", unless a space parts the stop off. A digit
#: inside a message is left alone, since it may be an ordinal, as in "6. Karte".
_STOP_AFTER_NUMBER = re.compile(r"(?<=\})\.|(?<=\d)\.$")
_STOPS = ".!?。！？"
_JAPANESE_SCRIPTS = frozenset(("CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC"))


class Pronunciation(Language):
    """A language as it is read aloud. Names, keys and numbers need other spellings."""

    def __init__(self, language: Language, roster: Roster) -> None:
        super().__init__(language.locale, NullTranslations())
        self._written = language
        self._roster = roster
        self._is_japanese = language.code == "ja"
        self._is_german = language.code == "de"

    def sentence(self, words: Words) -> str:
        """Empty if there is nothing in it to say."""
        text = _WIDE_GAP.sub(", ", self.say(words).strip())
        if self.code == "en":
            text = re.sub(r"\b([1-9])s\b", lambda found: _PLURALS[found[1]], text)
        for sign, word in _SIGNS.items():
            text = re.sub(sign, f" {_plain(self.say(word))} ", text)
        return self._with_a_stop(_tidied(_plain(text.translate(_STAND_INS))))

    def _with_a_stop(self, text: str) -> str:
        if not any(map(str.isalnum, text)):
            return ""
        if text[-1] in _STOPS:
            return text
        if self._is_japanese:
            return f"{text}。"
        return f"{text} ." if self._is_german and text[-1].isdigit() else f"{text}."

    def pattern(self, text: Text) -> str:
        pattern = self._written.pattern(text)
        if not self._is_german:
            return pattern
        if isinstance(text, Plural) and text.count == 1:  # or it is "eins Karte"
            pattern = re.sub(r"\{count\}(?= (?:Karte|Ameise)\b)", "eine", pattern)
            pattern = re.sub(r"\{count\}(?= [A-Z])", "ein", pattern)
        return _STOP_AFTER_NUMBER.sub(" .", pattern)

    def say(self, words: Words, label: Labeller = str) -> str:
        match words:
            case Name(name):
                return self._name(name)
            case Average(value):
                return self._decimal(f"{value:.1f}")
            case str():
                return self._own_text(words)
            case _:
                return super().say(words)

    def _name(self, name: str) -> str:
        spoken = _plain(self._respelt(self._roster.spoken(name)))
        if self._can_read(spoken) and any(map(str.isalnum, spoken)):
            return spoken
        label = _plain(self._roster.in_plain_letters(name, self._written))
        if self._is_japanese or not any(map(str.isalnum, label)):
            return self.say(self._roster.badge(name).picture.name)
        return label

    def _own_text(self, text: str) -> str:
        """What is in no catalogue: a key, an entry, a date."""
        if dated := re.fullmatch(r"(\d{4}-\d\d-\d\d) (\d\d:\d\d)", text):
            with suppress(ValueError):
                return f"{self._date(date.fromisoformat(dated[1]))}, {dated[2]}"
        bare = text.removeprefix("http://")
        return "".join(filter(self._can_read, self._respelt(bare)))

    def _decimal(self, number: str) -> str:
        from babel.numbers import format_decimal  # its locale data is slow to load

        return format_decimal(number, locale=self.locale, group_separator=False)

    def _date(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", self.locale)

    def _respelt(self, text: str) -> str:
        """Open JTalk spells Latin words out, and takes the key は for a particle."""
        text = unicodedata.normalize("NFKC", text)
        if not self._is_japanese:
            return KANA.sub(lambda run: in_ascii(run[0]) or "", text)
        has_kanji = "CJK" in _scripts(text)
        return text if has_kanji else in_katakana(text)

    def _can_read(self, text: str) -> bool:
        return _scripts(text) <= _readable_scripts(self.code)


def _plain(text: str) -> str:
    def is_speakable(sign: str) -> bool:
        return sign in _PUNCTUATION or unicodedata.category(sign)[0] in "LMN"

    kept = "".join(sign if is_speakable(sign) else " " for sign in text)
    return " ".join(kept.split())


def _tidied(text: str) -> str:
    """Without the gaps and doubled marks that dropped signs and names leave."""
    text = _SPACE_IN_JAPANESE.sub("", text).replace(" ,", ",")
    text = re.sub(r"(?<=\D) \.", ".", text)
    text = re.sub(r"[,、] ?(?=[.,:;!?。、！？]|$)", "", text)
    return re.sub(r"(?<=[!?])[.:]", "", text)


def _scripts(text: str) -> set[str]:
    names = (unicodedata.name(letter, "?") for letter in text if letter.isalpha())
    return {re.split("[ -]", name)[0] for name in names}


@cache
def _readable_scripts(code: str) -> frozenset[str]:
    if code == "en":  # without loading any locale data
        return frozenset(("LATIN",))
    own = _JAPANESE_SCRIPTS if code == "ja" else _scripts(own_name(code))
    return frozenset(("LATIN", *own))
