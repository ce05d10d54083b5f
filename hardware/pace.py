"""How often to look at a device that cannot call: often in play, seldom when idle."""

from hardware.clock import Clock

#: Seconds without a card or a press, after which nobody is playing.
IDLE_AFTER = 120.0


class PollingPace:
    """Chooses between two pauses, by how long ago something happened."""

    def __init__(self, in_play: float, idle: float, clock: Clock) -> None:
        self._in_play = in_play
        self._idle = idle
        self._clock = clock
        self.stir()

    def stir(self) -> None:
        self._stirred_at = self._clock.monotonic()

    @property
    def is_idle(self) -> bool:
        return self._clock.monotonic() - self._stirred_at > IDLE_AFTER

    @property
    def pause(self) -> float:
        return self._idle if self.is_idle else self._in_play
