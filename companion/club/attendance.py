"""Which tables are there. A roll call settles what their messages leave in doubt."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from companion.club.mailbox import Letter
from companion.club.protocol import checking
from companion.club.protocol.topics import OFFLINE, ONLINE, Subject
from companion.club.tables import HeardTable, in_natural_order, read_view

#: A broker may hold "online" for a table that has gone, or that it has shut out.
#: That is believed for this long after a roll call.
ANSWERS_WITHIN = 5.0
#: In case a table has missed one, or a receipt.
CALLS_EVERY = 600.0
#: While two tables share a name, to see whether they still do.
CALLS_TWINS_EVERY = 60.0


class Attendance:
    """The tables as the board shows them. `call` sends the roll call."""

    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call
        self._tables: dict[str, HeardTable] = {}
        self._names: list[str] = []
        self._remembered: Collection[str] = frozenset()
        #: Those that are taken to be online, but have not said so since the call.
        self._unproven: set[str] = set()
        #: A table picks a token at each start, so two tokens are two tables.
        self._starts = defaultdict[str, set[str]](set)
        self._call_at = 0.0
        #: When the answers are in, or None once they have been weighed.
        self._answered_at: float | None = None
        self._joined: set[str] = set()
        self._gone: set[str] = set()

    def tables(self) -> list[HeardTable]:
        """Those that are online come first."""
        if len(self._names) != len(self._tables):
            self._names = sorted(self._tables, key=in_natural_order)
        tables = (self._tables[name] for name in self._names)
        return sorted(tables, key=lambda table: not table.online)

    def twins(self) -> set[str]:
        """The names that two tables are using, or may be."""
        known = {name for name, table in self._tables.items() if table.has_twin}
        return known | {name for name, own in self._starts.items() if len(own) > 1}

    def call_the_roll(self, after: float = 0.0) -> None:
        """Any thread may ask for it."""
        self._call_at = min(self._call_at, time.monotonic() + after)

    def mark(self, name: str, **changes: Any) -> None:
        table = self._tables.get(name) or HeardTable(name)
        self._tables[name] = replace(table, **changes)

    def take_news(self) -> tuple[set[str], set[str]]:
        """Who has said "online" since the last call, and who was cleared."""
        news, self._joined, self._gone = (self._joined, self._gone), set(), set()
        return news

    def follow(self, remembered: Collection[str]) -> None:
        """Show the tables that the ledger remembers, and drop those that it forgot."""
        if remembered is not self._remembered:
            for name in set(self._remembered).difference(remembered):
                self._drop(name)
            for name in remembered:
                self.mark(name)
            self._remembered = remembered

    def hear(self, letter: Letter) -> None:
        """A status or a view. Raises `Malformed`."""
        topic, payload, retained = letter
        if not retained:
            self._unproven.discard(topic.table)
        if not payload:  # somebody has cleared what the broker retained
            self._drop(topic.table)
            self._gone.add(topic.table)
        elif topic.subject is Subject.VIEW:
            glance = read_view(payload)
            self.mark(topic.table, view=payload, glance=glance, is_garbled=False)
        elif payload == ONLINE:
            self.mark(topic.table, online=True)
            if retained:
                self._unproven.add(topic.table)
            else:
                self._joined.add(topic.table)
        else:
            checking.require(payload == OFFLINE)
            self.mark(topic.table, online=False)
            self._starts.pop(topic.table, None)

    def hear_start(self, name: str, token: str) -> None:
        table, starts = self._tables.get(name), self._starts[name]
        if table and table.online and len(starts) < 2:
            starts.add(token)
            if len(starts) > 1 and not table.has_twin and self._answered_at is None:
                self.call_the_roll()

    def lose_the_broker(self) -> None:
        self._unproven.update(self._tables)
        self._weigh_the_answers()

    def tend(self) -> None:
        """Call it often while the broker is there."""
        now = time.monotonic()
        if now >= self._call_at:
            self._call_at, self._answered_at = now + CALLS_EVERY, now + ANSWERS_WITHIN
            self._unproven.update(self._tables)
            self._starts.clear()
            self._call()
        elif self._answered_at is not None and now > self._answered_at:
            self._weigh_the_answers()

    def _weigh_the_answers(self) -> None:
        for name, table in list(self._tables.items()):
            online = table.online and name not in self._unproven
            has_twin = online and len(self._starts[name]) > 1
            if (online, has_twin) != (table.online, table.has_twin):
                self.mark(name, online=online, has_twin=has_twin)
            if has_twin:
                self.call_the_roll(after=CALLS_TWINS_EVERY)
        self._unproven.clear()
        self._answered_at = None

    def _drop(self, name: str) -> None:
        self._tables.pop(name, None)
        self._names.clear()
