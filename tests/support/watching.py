"""One reader under a real `Watch`, and what it has reported."""

from hardware.readers.watch import Watch
from tests.support.waiting import wait_for


class Watching:
    def __init__(self, reader):
        self.events = []
        self._watch = Watch([reader], self.events.append)
        self._passed = 0

    def __enter__(self):
        self._watch.start(must_open=False)
        return self

    def __exit__(self, *_error):
        self._watch.stop()

    @property
    def last(self):
        """The event that `until` last stopped at."""
        return self.events[self._passed - 1]

    @property
    def fault(self):
        return str(self.last.fault)

    def until(self, happening):
        """Wait for the next such event."""

        def coming():
            return [event.event for event in self.events[self._passed :]]

        wait_for(lambda: happening in coming())
        self._passed += coming().index(happening) + 1
        return self

    def arrivals(self, at_least):
        def uids():
            return [event.uid for event in self.events if event.event == "arrived"]

        wait_for(lambda: len(uids()) >= at_least)
        return uids()
