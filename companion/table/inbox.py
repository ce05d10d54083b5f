"""Lines up inputs from every thread, so that the table takes them one at a time."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.table.router import InputRouter
from hardware.readers.reader import ReaderEvent

MOST_WAITING = 1000
STUCK_AFTER = 15.0


class Inbox:
    """Takes inputs from the start, and works on them once `start` is called."""

    def __init__(
        self, table: InputRouter, on_failure: Callable[[Exception], None]
    ) -> None:
        self._table = table
        self._on_failure = on_failure
        self._jobs: queue.Queue[Callable[[], None]] = queue.Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._stopping = False
        self._busy_since: float | None = None

    def hear(self, event: ReaderEvent) -> None:
        if event.event != "left":
            self.then(partial(self._table.hear, event))

    def press(self, word: str) -> None:
        self.then(partial(self._table.press, word))

    def type(self, line: str) -> None:
        self.then(partial(self._table.type, line))

    def pick(self, item: int) -> None:
        self.then(partial(self._table.pick, item))

    def then(self, job: Callable[[], None]) -> None:
        """Run `job` on the table's thread, after everything that is waiting."""
        self._jobs.put(job)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish the input in hand, and drop those that wait: they were never confirmed."""
        self._stopping = True
        with suppress(queue.Full):
            self._jobs.put_nowait(lambda: None)
        if self._thread.is_alive():
            self._thread.join(3)

    def alive(self) -> bool:
        since = self._busy_since
        return self._thread.is_alive() and (
            since is None or time.monotonic() - since < STUCK_AFTER
        )

    def _work(self) -> None:
        while True:
            job = self._jobs.get()
            if self._stopping:
                return
            self._busy_since = time.monotonic()
            try:
                job()
            except Exception as error:
                self._on_failure(error)
                return
            self._busy_since = None
