"""One reader's loop: listen, reopen after a fault, and report what has changed."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from hardware.faults import DeviceFault
from hardware.readers.presence import Presence
from hardware.readers.reader import Reader, ReaderEvent, ReaderEventKind
from hardware.readers.sieve import Sieve, Sifted

REOPEN_EVERY = 0.1
#: A reader listens no longer than this at a time. Any more was a stall of ours, and
#: says nothing about a tag.
LONGEST_LISTEN = 0.1


def none_known(_uid: str) -> bool:
    return False


class Listener:
    """Works a step at a time, so that a thread or a simulated clock can drive it."""

    def __init__(
        self,
        reader: Reader,
        on_event: Callable[[ReaderEvent], None],
        resting: Collection[str] = (),
        clock: Callable[[], float] = time.monotonic,
        is_known: Callable[[str], bool] = none_known,
    ) -> None:
        self.reader = reader
        #: Whether `ready` is the last thing said about the reader's state.
        self.ready = False
        #: Why the reader is lost, while it is.
        self.fault: DeviceFault | None = None
        self.stepped_at = clock()
        self.presence = Presence(
            reader.gone_after, reader.settles_in, resting, reader.repeats_within
        )
        self._on_event = on_event
        self._clock = clock
        self._sieve = Sieve(is_known)
        self._is_open = False

    def open(self) -> None:
        """Open the reader or raise `DeviceFault`, reporting nothing."""
        try:
            self.reader.open()
        except Exception as error:
            raise self._as_fault(error) from None
        self._is_open = True
        self.presence.resume()
        self.stepped_at = self._clock()

    def close(self) -> None:
        self._is_open = False
        with suppress(Exception):  # a broken driver must not take the thread with it
            self.reader.close()

    def step(self) -> float:
        """Listen once, opening first if need be. Gives the seconds to pause for."""
        try:
            if not self._is_open:
                self.open()
            heard = self.reader.listen()
            now = self._clock()
            sifted = self._sieve.sift(heard, now)
        except Exception as error:
            self._lose(self._as_fault(error))
            return REOPEN_EVERY
        listened = min(now - self.stepped_at, LONGEST_LISTEN)
        self.stepped_at = now
        sensed_lifting = self._senses_lifting
        changes = self.presence.hear(sifted.sightings, listened)
        is_news = not self.ready or self._senses_lifting != sensed_lifting
        if self.presence.settled and is_news:
            self._become_ready()
        for change in changes:
            self._report(change.event, uid=change.uid, outlasted_by=change.outlasted_by)
        self._complain(sifted)
        return 0.0

    @property
    def _senses_lifting(self) -> bool:
        return self.reader.senses_lifting or self.presence.is_told_of_lifting

    def _become_ready(self) -> None:
        self.ready, self.fault = True, None
        present = self.presence.present if self._senses_lifting else None
        self._report(ReaderEventKind.READY, present=present)

    def _complain(self, sifted: Sifted) -> None:
        if sifted.no_sticker:
            self._report(ReaderEventKind.NO_STICKER)
        for trouble in sifted.troubles:
            self._report(ReaderEventKind.UNREADABLE, trouble=trouble)

    def _lose(self, fault: DeviceFault) -> None:
        if not self.reader.mends_itself:
            self.close()
        self.stepped_at = self._clock()
        already_lost = self.fault is not None
        self.ready, self.fault = False, fault
        if not already_lost:
            self._report(ReaderEventKind.LOST, fault=fault)

    def _report(self, event: ReaderEventKind, **details: Any) -> None:
        self._on_event(ReaderEvent(event, self.reader.name, time.time(), **details))

    def _as_fault(self, error: Exception) -> DeviceFault:
        if isinstance(error, DeviceFault):
            return error
        return DeviceFault(
            f"The reader {self.reader.name} failed ({type(error).__name__}: {error}).",
            "Check its cable, then run `companion doctor`.",
        )
