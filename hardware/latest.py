"""Hands work to a thread that only ever wants the newest."""

import threading
from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

Work = TypeVar("Work")


class Latest(Generic[Work]):
    """`worker` runs on its own thread, iterating over this until it is closed."""

    def __init__(self, worker: Callable[["Latest[Work]"], None], name: str) -> None:
        self._waiting: list[Work] = []
        self._closing = False
        self._news = threading.Condition()
        self._thread = threading.Thread(
            target=worker, args=[self], name=name, daemon=True
        )
        self._thread.start()

    def __iter__(self) -> Iterator[Work]:
        while self.outdated(within=None) and not self._closing:
            with self._news:
                work = self._waiting.pop()
            yield work

    def put(self, work: Work) -> None:
        """Returns at once, and drops whatever still waited."""
        with self._news:
            self._waiting = [work]
            self._news.notify()

    def outdated(self, within: float | None) -> bool:
        """Waits that long for newer work, or for the end."""
        with self._news:
            return self._news.wait_for(
                lambda: bool(self._waiting) or self._closing, within
            )

    def close(self) -> None:
        with self._news:
            self._closing = True
            self._news.notify()
        self._thread.join(2)
