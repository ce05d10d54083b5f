"""Keeps several readers listening, each on a thread of its own."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Sequence

from hardware.readers.listener import Listener, none_known
from hardware.readers.reader import Reader, ReaderEvent

STUCK_AFTER = 8.0
LONGEST_STOP = 1.0

log = logging.getLogger(__name__)


class _ReaderThread(threading.Thread):
    """Steps one listener until it is told to stop."""

    def __init__(self, listener: Listener) -> None:
        super().__init__(name=f"reader {listener.reader.name}", daemon=True)
        self.listener = listener
        self.reader = listener.reader
        self.stopping = threading.Event()
        #: Set once the reader has been reported ready or lost.
        self.has_outcome = threading.Event()

    def run(self) -> None:
        listener = self.listener
        try:
            while not self.stopping.is_set():
                pause = listener.step()
                if not self.has_outcome.is_set() and (listener.ready or listener.fault):
                    self.has_outcome.set()
                if pause:
                    self.stopping.wait(pause)
        finally:
            listener.close()
            self.has_outcome.set()


class Watch:
    """Listens to readers, reopens those that fail, and reports what comes and goes.

    `on_event` is called on the readers' threads, one event at a time. So is
    `is_known`, which says whether a UID that looks like a phone's is in a deck.
    Tags in `resting` were counted before a restart, and may still lie on a reader.
    """

    def __init__(
        self,
        readers: Sequence[Reader],
        on_event: Callable[[ReaderEvent], None],
        resting: Collection[str] = (),
        is_known: Callable[[str], bool] = none_known,
    ) -> None:
        self._on_event = on_event
        self._is_known = is_known
        self._threads = [self._thread_for(reader, resting) for reader in readers]
        #: What lay on each reader that has been removed, by its name.
        self._left_behind: dict[str, frozenset[str]] = {}
        self._stopped = False
        self._reporting = threading.Lock()

    @property
    def readers(self) -> list[Reader]:
        return [thread.reader for thread in self._threads]

    def start(self, must_open: bool = True, may_be_lost: Collection[str] = ()) -> None:
        """With `must_open`, return once every reader is ready, or raise `DeviceFault`.

        Without it, return at once: a missing reader is reported lost, and waited for.
        So are the readers named in `may_be_lost`, in either case.
        """
        needed = [each for each in self._threads if each.reader.name not in may_be_lost]
        if must_open:
            _open_all([thread.listener for thread in needed])
        for thread in self._threads:
            thread.start()
        if not must_open:
            return
        for thread in self._threads:
            thread.has_outcome.wait()
            if thread in needed and (fault := thread.listener.fault):
                self.stop()
                raise fault

    def change(self, readers: Sequence[Reader]) -> None:
        """After `start`, listen to these readers instead, counting no card again.

        A reader whose name stays goes on undisturbed, so it says `ready` no second
        time. A new one is waited for, and may be a removed device by another name.
        """
        names = {reader.name for reader in readers}
        running = {thread.reader.name: thread for thread in self._threads}
        removed = {name: running[name] for name in running.keys() - names}
        _stop_all(removed.values())
        for name, thread in removed.items():
            self._left_behind[name] = thread.listener.presence.may_be_resting
        resting = frozenset[str]().union(*self._left_behind.values())
        for reader in readers:
            if reader.name not in running:
                running[reader.name] = self._thread_for(reader, resting)
                running[reader.name].start()
        self._threads = [running[reader.name] for reader in readers]

    def stop(self) -> None:
        """Close every reader. Nothing more is reported."""
        self._stopped = True
        _stop_all(self._threads)

    def alive(self) -> bool:
        """False if a reader's thread is stuck. Waiting for a lost reader is not."""
        now = time.monotonic()
        return all(
            now - thread.listener.stepped_at < STUCK_AFTER for thread in self._threads
        )

    def _thread_for(self, reader: Reader, resting: Collection[str]) -> _ReaderThread:
        listener = Listener(reader, self._report, resting, is_known=self._is_known)
        return _ReaderThread(listener)

    def _report(self, event: ReaderEvent) -> None:
        with self._reporting:
            if self._stopped:
                return
            try:
                self._on_event(event)
            except Exception:
                # One mishandled tap must not deafen the reader for the evening.
                log.exception("Could not handle %s on %s", event.event, event.reader)


def _open_all(listeners: Sequence[Listener]) -> None:
    try:
        for listener in listeners:
            listener.open()
    except BaseException:
        for listener in listeners:
            listener.close()
        raise


def _stop_all(threads: Collection[_ReaderThread]) -> None:
    for thread in threads:
        thread.stopping.set()
    deadline = time.monotonic() + LONGEST_STOP
    for thread in threads:
        if thread.is_alive() and thread is not threading.current_thread():
            thread.join(max(0.0, deadline - time.monotonic()))
