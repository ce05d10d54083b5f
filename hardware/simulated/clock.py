"""A clock on which sleeping takes no time."""

import heapq
from collections.abc import Callable
from itertools import count


class SimulatedClock:
    """Time passes only by `sleep`, which carries out whatever was planned for it."""

    def __init__(self) -> None:
        self._now = 0.0
        self._plans: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def monotonic(self) -> float:
        return self._now

    def at(self, moment: float, act: Callable[[], object]) -> None:
        """Do this when time gets there, even in the middle of an exchange."""
        heapq.heappush(self._plans, (moment, next(self._order), act))

    def sleep(self, seconds: float, /) -> None:
        until = self._now + seconds
        while self._plans and self._plans[0][0] <= until:
            moment, _, act = heapq.heappop(self._plans)
            self._now = max(self._now, moment)
            act()
        self._now = until
