"""Polls the RC522: select a tag, halt it, ask for the next, and cycle the field once all are halted."""

import time
from collections.abc import Callable, Collection
from functools import partial

from hardware.clock import Clock
from hardware.readers.rc522.bus import Spi, open_spi
from hardware.readers.rc522.chip import Chip
from hardware.readers.rc522.selection import HALT, REQUEST, WAKE_UP, Garbled, select_one
from hardware.readers.reader import Reader

#: With the request itself, a poll every 8 ms.
IDLE_PAUSE = 0.0066
CHECK_EVERY = 16
#: A tag left in mid-selection ignores one request, and the next may be lost too.
QUICK_RETRIES = 3
#: Endless noise must not turn into a busy loop.
MOST_QUICK_STEPS = 24


class Rc522(Reader):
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
        self._gain = gain
        self._spi: Spi | None = None

    def open(self) -> None:
        self._spi = self._open_spi()
        self._chip = Chip(self._spi, self._clock, self._gain)
        self._selected = self._halted_any = False
        self._quick_requests = self._quick_steps = self._polls = 0
        self._chip.set_up()

    def listen(self) -> Collection[str]:
        """One request, and at most one tag, so that a tap is reported the moment it is read."""
        try:
            self._prepare()
            if self._chip.exchange(REQUEST if self._halted_any else WAKE_UP) is None:
                return ()
            uid = select_one(self._chip.exchange)
        except Garbled:
            self._quick_requests = QUICK_RETRIES
            self._check()
            return ()
        self._selected, self._quick_requests = True, 2
        return (uid.hex().upper(),)

    def close(self) -> None:
        spi, self._spi = self._spi, None
        if spi:
            spi.close()

    def _prepare(self) -> None:
        if self._selected:
            self._selected, self._halted_any = False, True
            self._chip.exchange(HALT)
        if self._quick_requests and self._quick_steps < MOST_QUICK_STEPS:
            self._quick_requests -= 1
            self._quick_steps += 1
            return
        self._quick_requests = self._quick_steps = 0
        self._polls += 1
        if self._polls % CHECK_EVERY == 0:
            self._check()
        if self._halted_any:
            # A wake-up is not enough: when one tag is selected, the other woken ones halt again.
            self._halted_any = False
            self._chip.cycle_field()
        else:
            self._clock.sleep(IDLE_PAUSE)

    def _check(self) -> None:
        if not self._chip.is_set_up():
            self._chip.set_up()
