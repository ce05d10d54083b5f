"""Turns looks at a button's wire into presses. No clock and no I/O."""

#: A change counts once the wire has shown it for this long, at three looks or more.
#: Interference is over much sooner, and a worn contact chatters for longer on release.
PRESSED_FOR, RELEASED_FOR = 0.008, 0.03
LEAST_LOOKS = 3
HOLD = 2.0


class Button:
    """Gives its word when pressed.

    One that has a second word for being held gives its first only on release, so
    that holding it is not also a press.
    """

    def __init__(self, word: str, when_held: str | None = None) -> None:
        self._word = word
        self._when_held = when_held
        self._is_down = False
        self._changing_since = 0.0
        self._looks_at_change = 0
        #: While it is down and might yet be held: since when.
        self._undecided_since: float | None = None

    @property
    def is_changing(self) -> bool:
        """Whether it should be looked at again soon."""
        return self._looks_at_change > 0

    def look(self, is_down: bool, now: float) -> str | None:
        if is_down == self._is_down:
            self._looks_at_change = 0
            return self._word_for_holding(now)
        if not self.is_changing:
            self._changing_since = now
        self._looks_at_change += 1
        needed = PRESSED_FOR if is_down else RELEASED_FOR
        if self._looks_at_change < LEAST_LOOKS or now - self._changing_since < needed:
            return None
        self._is_down, self._looks_at_change = is_down, 0
        return self._pressed(now) if is_down else self._released()

    def _pressed(self, now: float) -> str | None:
        if self._when_held is None:
            return self._word
        self._undecided_since = now
        return None

    def _released(self) -> str | None:
        if self._undecided_since is None:
            return None
        self._undecided_since = None
        return self._word

    def _word_for_holding(self, now: float) -> str | None:
        if self._undecided_since is None or now - self._undecided_since < HOLD:
            return None
        self._undecided_since = None
        return self._when_held
