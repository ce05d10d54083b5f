"""Lines up inputs from every thread, so that the table takes them one at a time."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from companion.engine.inputs import Input, Origin
from companion.table.router import InputRouter
from hardware.readers.reader import ReaderEvent

MOST_WAITING = 1000
STUCK_AFTER = 15.0
LONGEST_STOP = 3.0


class Inbox:
    """Takes inputs from the start, and works on them once `start` is called."""

    def __init__(
        self, router: InputRouter, on_failure: Callable[[Exception], None]
    ) -> None:
        self._router = router
        self._on_failure = on_failure
        self._jobs: queue.Queue[Callable[[], object]] = queue.Queue(MOST_WAITING)
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._stopping = False
        self._busy_since: float | None = None

    def hear(self, event: ReaderEvent) -> None:
        self.then(partial(self._router.hear, event))

    def press(self, pressed: Input) -> None:
        self.then(partial(self._router.press, pressed))

    def type(self, line: str, origin: Origin) -> None:
        self.then(partial(self._router.type, line, origin))

    def pick(self, item: int) -> None:
        self.then(partial(self._router.pick, item))

    def then(self, job: Callable[[], object]) -> None:
        """Run `job` on the table's thread, after everything that is waiting."""
        self._jobs.put(job)

    def later(self, seconds: float, job: Callable[[], object]) -> None:
        timer = threading.Timer(seconds, self.then, [job])
        timer.daemon = True
        timer.start()

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Finish the input in hand. Those that wait were never confirmed."""
        self._stopping = True
        with suppress(queue.Full):
            self._jobs.put_nowait(lambda: None)
        if self._thread.is_alive():
            self._thread.join(LONGEST_STOP)

    def alive(self) -> bool:
        since = self._busy_since
        is_stuck = since is not None and time.monotonic() - since >= STUCK_AFTER
        return self._thread.is_alive() and not is_stuck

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
