"""Letters as dots: Unscii for alphabets, Misaki for Japanese, and small numerals."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files

import unscii

#: Lines of equal length, in which `#` is a dot.
Dots = tuple[str, ...]
#: None for a character that the font lacks.
Font = Callable[[str], Dots | None]

_AS_DOTS = str.maketrans("01", ".#")
#: Unscii's zero has a slash, which reads as an 8 from across a table.
_STAND_INS = {"0": "O", "„": '"', "\u3000": " ", "\xa0": " "}
_SPACE = ("...",) * 8
_NUMERALS = "0123456789-+"
_NUMERAL_DOTS = """\
### .#. ### ### #.# ### ### ### ### ### .. ...
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# .. .#.
#.# .#. ### .## ### ### ### ..# ### ### ## ###
#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# .. .#.
### ### ### ### ..# ### ### ..# ### ### .. ..."""


def small_numeral(letter: str) -> Dots | None:
    """Five dots high, for places where the font's seven do not fit."""
    if letter not in _NUMERALS:
        return None
    column = _NUMERALS.index(letter)
    return tuple(line.split()[column] for line in _NUMERAL_DOTS.splitlines())


def any_letter(letter: str) -> Dots | None:
    """Eight dots high, of which the last is for descenders."""
    letter = _STAND_INS.get(letter, letter)
    if letter == " ":
        return _SPACE
    octets = _unscii(letter) or _misaki(letter)
    if octets is None:
        return None
    return _trimmed(tuple(f"{octet:08b}".translate(_AS_DOTS) for octet in octets))


def _unscii(letter: str) -> bytes | None:
    if ord(letter) >= 0x3000:
        return None
    try:
        return bytes(unscii.unscii("unscii_8").get_char(letter)[:8])
    except KeyError:
        return None


def _misaki(letter: str) -> bytes | None:
    _, found, rest = _misaki_lines().partition(f"\n{ord(letter):04X}:")
    return bytes.fromhex(rest[:16]) if found else None


@cache
def _misaki_lines() -> str:
    return "\n" + files(__package__).joinpath("misaki.hex").read_text("ascii")


def _trimmed(dots: Dots) -> Dots:
    inked = [line for line in dots if "#" in line]
    if not inked:
        return _SPACE
    left = min(line.index("#") for line in inked)
    right = max(line.rindex("#") for line in inked)
    return tuple(line[left : right + 1] for line in dots)
