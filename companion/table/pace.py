"""The time between the cards on a reader. No game depends on it, only questions."""

import time
from collections import deque
from collections.abc import Callable

from companion.engine.inputs import Card, Control, Input, Source

PAUSES_KEPT = 40


class Pace:
    """Times the cards, for as long as nothing but play comes between them."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._pauses: deque[float] = deque(maxlen=PAUSES_KEPT)
        self._last_card: float | None = None

    def note(self, move: Input) -> tuple[float, ...]:
        """The last pauses, up to the one before this input. Empty if it has none."""
        if isinstance(move.action, Control):
            self.interrupt()
        if not isinstance(move.action, Card):
            return ()
        if move.origin.source is not Source.READER:
            self.interrupt()
            return ()
        before, self._last_card = self._last_card, self._clock()
        if before is None:
            return ()
        self._pauses.append(self._last_card - before)
        return tuple(self._pauses)

    def interrupt(self) -> None:
        self._last_card = None
        self._pauses.clear()
