"""From the keys that a USB reader presses to UIDs. No I/O."""

from enum import Enum, auto

from hardware.readers.numbering import UID_BYTES
from hardware.readers.reader import Heard, OneOf
from hardware.readers.trouble import Trouble

# Linux key codes, which do not depend on the keyboard layout.
_TOP_ROW = dict(zip(range(2, 12), "1234567890", strict=True))
_KEYPAD = dict(zip((79, 80, 81, 75, 76, 77, 71, 72, 73, 82), "1234567890", strict=True))
_LETTERS = {30: "A", 48: "B", 46: "C", 32: "D", 18: "E", 33: "F"}
DIGITS = _TOP_ROW | _KEYPAD
ENTER = (28, 96)
SHIFT_AND_LOCKS = (42, 54, 58, 69)
_CHARACTERS = DIGITS | _LETTERS

OTHER_KEY = "?"
FULL_DECIMAL, SHORTEST_DECIMAL, FOUR_BYTES_IN_HEX = 10, 6, 8
LONGEST_NUMBER = 2 * max(UID_BYTES)
#: A reader types far faster, so digits this old belong to a number that was cut off.
LONGEST_GAP = 0.3


class _Habit(Enum):
    """How this reader has been seen to write its numbers."""

    UNKNOWN = auto()
    HEX = auto()
    PADDED_DECIMAL = auto()
    SHORT_DECIMAL = auto()


class KeyParser:
    """A decimal number stands for four bytes, highest first. Hex stands as typed."""

    def __init__(self) -> None:
        self._typed = ""
        self._last_press = 0.0
        self._follows_a_break = False
        self._habit = _Habit.UNKNOWN

    def press(self, code: int, seconds: float) -> Heard | None:
        """What this key completes."""
        if code in SHIFT_AND_LOCKS:
            return None
        if abs(seconds - self._last_press) > LONGEST_GAP:
            self._break_off()
        self._last_press = seconds
        if code not in ENTER:
            typed = self._typed + _CHARACTERS.get(code, OTHER_KEY)
            self._typed = typed[: LONGEST_NUMBER + 1]
            return None
        typed, self._typed = self._typed, ""
        heard = self._read(typed) if typed else None
        self._follows_a_break = False
        return heard

    def silence(self, seconds: float) -> Trouble | None:
        """No key has come until `seconds`. Some readers are set to type no Enter."""
        if abs(seconds - self._last_press) <= LONGEST_GAP:
            return None
        was_whole = len(self._typed) >= FOUR_BYTES_IN_HEX
        self._break_off()
        return Trouble.WRONG_KEYS if was_whole else None

    def _break_off(self) -> None:
        if self._typed:
            self._typed, self._follows_a_break = "", True

    def _read(self, typed: str) -> Heard:
        if OTHER_KEY in typed:
            return Trouble.WRONG_KEYS
        if len(typed) == FULL_DECIMAL and typed.isdecimal() and int(typed) < 2**32:
            if typed.startswith("0") and self._habit is not _Habit.HEX:
                self._habit = _Habit.PADDED_DECIMAL
            return _from_decimal(typed)
        if self._follows_a_break:
            return Trouble.WRONG_KEYS  # it may be the rest of a longer number
        if typed.isdecimal():
            return self._read_digits(typed)
        if len(typed) / 2 not in UID_BYTES:
            return Trouble.WRONG_KEYS
        self._habit = _Habit.HEX
        return typed

    def _read_digits(self, typed: str) -> Heard:
        """Digits alone may be decimal, or hex that happens to have no letter."""
        is_nxp_sticker = len(typed) == 14 and typed.startswith("04")
        if is_nxp_sticker or self._habit is _Habit.HEX:
            return typed if len(typed) / 2 in UID_BYTES else Trouble.WRONG_KEYS
        is_short = SHORTEST_DECIMAL <= len(typed) < FULL_DECIMAL
        if not is_short or self._habit is _Habit.PADDED_DECIMAL:
            return Trouble.WRONG_KEYS
        if len(typed) == FOUR_BYTES_IN_HEX and self._habit is _Habit.UNKNOWN:
            return OneOf((typed, _from_decimal(typed)), otherwise=Trouble.WRONG_KEYS)
        self._habit = _Habit.SHORT_DECIMAL
        return _from_decimal(typed)


def _from_decimal(digits: str) -> str:
    return f"{int(digits):08X}"
