"""How fast this table taps, so that a pause that is much longer can be noticed."""

import time
from collections import deque
from collections.abc import Callable
from statistics import median

from companion.engine.prompts import Burst

#: A pause is too long at this many times the table's usual gap between two taps.
MUCH_LONGER = 4
#: In seconds. The first holds until enough gaps have been seen.
FIRST_PATIENCE, LEAST_PATIENCE = 10.0, 5.0
ENOUGH_GAPS, GAPS_KEPT = 3, 40


class Pace:
    """Times the cards that are tapped in one go. Nothing that it finds is stored."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._gaps: deque[float] = deque(maxlen=GAPS_KEPT)
        #: When the game last moved, if that left it in the middle of a burst.
        self._since: float | None = None
        self._has_called_out = False

    def note(self, burst: Burst | None, by_a_card: bool) -> None:
        """The game has moved, and `burst` is what it now waits for."""
        now = self._clock()
        if by_a_card and self._since is not None:
            self._gaps.append(now - self._since)
        self._since, self._has_called_out = now if burst else None, False

    def excuse(self) -> None:
        """The table was busy with a menu, so its pause starts only now."""
        if self._since is not None and not self._has_called_out:
            self._since = self._clock()

    @property
    def is_overdue(self) -> bool:
        return self._since is not None and self._clock() >= self._due(self._since)

    def until_call_out(self) -> float | None:
        """Seconds from now. None if there is nothing to wait for."""
        if self._since is None or self._has_called_out:
            return None
        return max(0.0, self._due(self._since) - self._clock())

    def take_call_out(self) -> bool:
        """True once for each pause that has grown too long."""
        is_due = self.is_overdue and not self._has_called_out
        self._has_called_out |= is_due
        return is_due

    def _due(self, since: float) -> float:
        if len(self._gaps) < ENOUGH_GAPS:
            return since + FIRST_PATIENCE
        return since + max(LEAST_PATIENCE, MUCH_LONGER * median(self._gaps))
