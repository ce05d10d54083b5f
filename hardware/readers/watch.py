"""Keeps readers listening, reopens those that fail, and reports what comes and goes."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from hardware.faults import DeviceFault
from hardware.readers.presence import Presence
from hardware.readers.reader import Reader, ReaderEvent

REOPEN_EVERY = 0.1
STUCK_AFTER = 8.0
#: A reader listens no longer than this at a time. Any more was a stall of ours, not silence of a tag's.
LONGEST_LISTEN = 0.1
LONGEST_STOP = 1.0

log = logging.getLogger(__name__)


class Listener:
    """One reader's loop, a step at a time, so that a thread or a simulated clock can drive it."""

    def __init__(
        self,
        reader: Reader,
        on_event: Callable[[ReaderEvent], None],
        resting: Collection[str] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.reader = reader
        #: Whether `ready` is the last thing said about the reader.
        self.ready = False
        #: Why the reader is lost, while it is.
        self.fault: DeviceFault | None = None
        self.stepped_at = clock()
        self._on_event = on_event
        self._clock = clock
        self._presence = Presence(reader.gone_after, reader.settles_in, resting)
        self._is_open = False

    def open(self) -> None:
        """Open the reader or raise `DeviceFault`, reporting nothing."""
        try:
            self.reader.open()
        except Exception as error:
            raise self._as_fault(error) from None
        self._is_open = True
        self._presence.resume()
        self.stepped_at = self._clock()

    def close(self) -> None:
        self._is_open = False
        with suppress(Exception):  # a broken driver must not take the thread with it
            self.reader.close()

    def step(self) -> float:
        """Listen once, opening the reader first if need be. Gives the seconds to pause before the next."""
        try:
            if not self._is_open:
                self.open()
            uids = self.reader.listen()
        except Exception as error:
            self._lose(self._as_fault(error))
            return REOPEN_EVERY
        now = self._clock()
        changes = self._presence.hear(uids, min(now - self.stepped_at, LONGEST_LISTEN))
        self.stepped_at = now
        if self._presence.settled and not self.ready:
            self.ready, self.fault = True, None
            self._on_event(ReaderEvent("ready", self.reader.name, time.time()))
        for event, uid in changes:
            self._on_event(ReaderEvent(event, self.reader.name, time.time(), uid))
        return 0.0

    def _lose(self, fault: DeviceFault) -> None:
        self.close()
        self.stepped_at = self._clock()
        already_lost = self.fault is not None
        self.ready, self.fault = False, fault
        if not already_lost:
            self._on_event(
                ReaderEvent("lost", self.reader.name, time.time(), fault=str(fault))
            )

    def _as_fault(self, error: Exception) -> DeviceFault:
        if isinstance(error, DeviceFault):
            return error
        return DeviceFault(
            f"The reader {self.reader.name} failed ({type(error).__name__}: {error}).",
            "Check its cable, then run `companion doctor`.",
        )


class Watch:
    """Listens to each reader on a thread of its own. `on_event` is called there, one event at a time."""

    def __init__(
        self,
        readers: Sequence[Reader],
        on_event: Callable[[ReaderEvent], None],
        resting: Collection[str] = (),
    ) -> None:
        self._on_event = on_event
        self._listeners = [
            Listener(reader, self._report, resting) for reader in readers
        ]
        self._threads: list[threading.Thread] = []
        self._stopping = threading.Event()
        self._reporting = threading.Lock()

    def start(self, must_open: bool = True) -> None:
        """With `must_open`, return once every reader is ready, or raise `DeviceFault`.

        Without it, return at once: a missing reader is reported as lost, and waited for.
        """
        if must_open:
            self._open_all()
        outcomes = [self._launch(listener) for listener in self._listeners]
        if not must_open:
            return
        for listener, outcome in zip(self._listeners, outcomes, strict=True):
            outcome.wait()
            if fault := listener.fault:
                self.stop()
                raise fault

    def stop(self) -> None:
        """Close every reader. Nothing more is reported."""
        self._stopping.set()
        deadline = time.monotonic() + LONGEST_STOP
        for thread in self._threads:
            if thread is not threading.current_thread():
                thread.join(max(0.0, deadline - time.monotonic()))

    def alive(self) -> bool:
        """False if a reader's thread is stuck. One that waits for a lost reader is not."""
        now = time.monotonic()
        return all(
            now - listener.stepped_at < STUCK_AFTER for listener in self._listeners
        )

    def _open_all(self) -> None:
        try:
            for listener in self._listeners:
                listener.open()
        except BaseException:
            for listener in self._listeners:
                listener.close()
            raise

    def _launch(self, listener: Listener) -> threading.Event:
        """Start the thread. The event is set once the reader has been reported ready or lost."""
        outcome = threading.Event()
        thread = threading.Thread(
            target=self._run,
            args=(listener, outcome),
            name=f"reader {listener.reader.name}",
            daemon=True,
        )
        thread.start()
        self._threads.append(thread)
        return outcome

    def _run(self, listener: Listener, outcome: threading.Event) -> None:
        try:
            while not self._stopping.is_set():
                pause = listener.step()
                if not outcome.is_set() and (listener.ready or listener.fault):
                    outcome.set()
                if pause:
                    self._stopping.wait(pause)
        finally:
            listener.close()
            outcome.set()

    def _report(self, event: ReaderEvent) -> None:
        with self._reporting:
            if self._stopping.is_set():
                return
            try:
                self._on_event(event)
            except (
                Exception
            ):  # one mishandled tap must not deafen the reader for the evening
                log.exception("Could not handle %s", event)
