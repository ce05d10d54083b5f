"""Polls the RC522 for every tag in its field."""

import time
from collections.abc import Callable, Collection
from functools import partial

from hardware.clock import Clock
from hardware.pace import PollingPace
from hardware.readers.rc522.bus import Spi, open_spi
from hardware.readers.rc522.chip import Chip
from hardware.readers.rc522.selection import HALT, REQUEST, WAKE_UP, Garbled, select_one
from hardware.readers.reader import Reader
from hardware.spi_pins import rc522_wires

#: With the request itself, a poll every 8 ms.
PAUSE_IN_PLAY = 0.0066
#: A tap of 150 ms still meets six polls. One lost answer wastes two of them.
PAUSE_WHEN_IDLE = 0.019
#: Rounds with the same tags, after which they are lying there, as on a seat pad.
RESTING_AFTER = 16
CHECK_EVERY = 16
#: A tag left in mid-selection ignores one request, and the next may be lost too.
QUICK_RETRIES = 3
QUICK_LOOKS_FOR_MORE = 2
#: Endless noise must not turn into a busy loop.
MOST_QUICK_STEPS = 24


class Rc522(Reader):
    """Works in rounds: select a tag, halt it, and ask for the next.

    Once none answers, the field is cycled, which wakes them all for the next round.
    """

    senses_lifting = True
    gone_after = 0.25
    settles_in = 0.25

    def __init__(
        self,
        name: str = "rc522",
        bus: int = 0,
        device: int = 0,
        opener: Callable[[int, int], Spi] = open_spi,
        clock: Clock = time,
        gain: int | None = None,
    ) -> None:
        self.name = name
        self._open_spi = partial(opener, bus, device)
        self._clock = clock
        self._wires = rc522_wires(bus, device)
        self._gain = gain
        self._pace = PollingPace(PAUSE_IN_PLAY, PAUSE_WHEN_IDLE, clock)
        self._spi: Spi | None = None

    def open(self) -> None:
        self._spi = self._open_spi()
        self._chip = Chip(self._spi, self._clock, self._wires, self._gain)
        self._has_selected = False
        self._this_round: set[bytes] = set()
        self._last_round: set[bytes] = set()
        self._quick_requests = self._quick_steps = 0
        self._rounds = self._rounds_alike = 0
        self._chip.set_up()

    def listen(self) -> Collection[str]:
        """One request and at most one tag, so a tap is reported as it is read."""
        try:
            lingering = self._prepare()
            request = REQUEST if self._this_round else WAKE_UP
            if self._chip.exchange(request, lingering) is None:
                return ()
            uid = select_one(self._chip.exchange)
        except Garbled:
            self._quick_requests = QUICK_RETRIES
            self._pace.stir()
            self._check()
            return ()
        self._has_selected = True
        self._this_round.add(uid)
        self._quick_requests = QUICK_LOOKS_FOR_MORE
        return (uid.hex().upper(),)

    def close(self) -> None:
        spi, self._spi = self._spi, None
        if spi:
            spi.close()

    def _prepare(self) -> float:
        """Get ready for a request, and give the seconds to pause within it."""
        if self._has_selected:
            self._has_selected = False
            self._chip.exchange(HALT)
        if self._quick_requests and self._quick_steps < MOST_QUICK_STEPS:
            self._quick_requests -= 1
            self._quick_steps += 1
            return 0.0
        self._begin_round()
        return self._pause()

    def _begin_round(self) -> None:
        self._quick_requests = self._quick_steps = 0
        self._rounds_alike += 1
        if self._this_round != self._last_round:
            self._rounds_alike = 0
            self._pace.stir()
        self._last_round, self._this_round = self._this_round, set()
        self._rounds += 1
        if self._rounds % CHECK_EVERY == 0:
            self._check()

    def _pause(self) -> float:
        """Pause before a round, and give what is left for after its request."""
        if self._last_round:
            if self._rounds_alike >= RESTING_AFTER:
                self._clock.sleep(PAUSE_WHEN_IDLE)
            # A wake-up is not enough: as one tag is selected, the others halt again.
            self._chip.cycle_field()
            return 0.0
        if self._pace.is_idle:
            return self._pace.pause  # sleeping only once a poll halves the wake-ups
        self._clock.sleep(self._pace.pause)
        return 0.0

    def _check(self) -> None:
        if not self._chip.is_set_up():
            self._chip.set_up()
