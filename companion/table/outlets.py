"""Keeps each output at arm's length, so that none can stop or stall the table."""

import threading
from collections import deque
from collections.abc import Callable

from companion.language.text import Text, Words
from companion.outputs.plain_on_fault import log_fault
from companion.scene.scene import Output, Scene

#: How long the table waits for an output that has kept up so far. While all keep up,
#: no input is taken before the last was shown, so a kill leaves at most one unshown.
PATIENCE = 0.25
#: So many scenes may wait for a slow output. They share most of their memory.
MOST_WAITING = 10_000
#: An output whose queue stays full this long has stopped, and loses its oldest scenes.
#: One that is only slow, as a script that reads at its own pace, loses none.
STOPPED_AFTER = 2.0


class Outlet:
    """One output, with a thread and a bounded queue of its own."""

    def __init__(
        self, title: Words, output: Output, report: Callable[[Words], None]
    ) -> None:
        self._title = title
        self._output = output
        self._report = report
        self._waiting: deque[Scene] = deque(maxlen=MOST_WAITING)
        self._is_busy = self._is_closed = self._has_overflowed = False
        self._changed = threading.Condition()
        threading.Thread(target=self._work, name="outlet", daemon=True).start()

    def show(self, scene: Scene) -> None:
        with self._changed:
            if self._is_closed:
                return
            has_kept_up = self._is_idle()
            overflows = not self._has_overflowed and not self._finds_room()
            self._has_overflowed |= overflows
            self._waiting.append(scene)
            self._changed.notify_all()
        if overflows:
            self._report(
                Text(
                    "{output} is not keeping up, and misses plays. The game goes on.",
                    output=self._title,
                )
            )
        if has_kept_up:
            self.caught_up(within=PATIENCE)

    def caught_up(self, within: float) -> bool:
        with self._changed:
            return self._changed.wait_for(self._is_idle, within)

    def close(self) -> None:
        with self._changed:
            self._is_closed, self._is_busy = True, False
            self._waiting.clear()
            self._changed.notify_all()

    def _finds_room(self) -> bool:
        return self._changed.wait_for(
            lambda: len(self._waiting) < MOST_WAITING, STOPPED_AFTER
        )

    def _is_idle(self) -> bool:
        return not self._waiting and not self._is_busy

    def _next_scene(self) -> Scene | None:
        with self._changed:
            self._is_busy = False
            if not self._waiting:
                self._has_overflowed = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._is_closed)
            if self._is_closed:
                return None
            self._is_busy = True
            return self._waiting.popleft()

    def _work(self) -> None:
        try:
            while scene := self._next_scene():
                self._output(scene)
        except Exception as error:
            self.close()
            log_fault(
                Text(
                    "{output} failed ({error}), and is off until the next start. "
                    "The game goes on.",
                    output=self._title,
                    error=f"{type(error).__name__}: {error}",
                )
            )


class Outlets:
    """All the outputs, in order. One that fails is reported and dropped."""

    def __init__(self, report: Callable[[Words], None]) -> None:
        self._report = report
        self._outlets: list[Outlet] = []
        self._queues: list[Output] = []

    def add(self, title: Words, output: Output) -> None:
        self._outlets.append(Outlet(title, output, self._report))

    def add_queue(self, put: Output) -> None:
        """An output with a thread and a bounded queue of its own needs no outlet."""
        self._queues.append(put)

    def show(self, scene: Scene) -> None:
        for outlet in self._outlets:
            outlet.show(scene)
        for put in self._queues:
            put(scene)

    def caught_up(self, within: float) -> bool:
        return all(outlet.caught_up(within) for outlet in self._outlets)

    def close(self) -> None:
        self.caught_up(within=PATIENCE)
        for outlet in self._outlets:
            outlet.close()
