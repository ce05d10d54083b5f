"""Messages between their arrival and their turn. No table can crowd out another."""

import threading
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.club.protocol.reports import LARGEST_VIEW
from companion.club.protocol.topics import Subject, Topic, read_topic
from hardware.broker.connection import Message

MOST_TABLES = 1000
#: In bytes, for each table. Reports that are dropped come again after an offer.
MOST_WAITING, MOST_IN_A_TURN = 2_000_000, 200_000
TURNS_TO_EMPTY = MOST_WAITING // MOST_IN_A_TURN + 1
#: What even an empty message costs.
_ENVELOPE = 300
_TOO_LARGE = b"too large"


class Letter(NamedTuple):
    topic: Topic
    payload: bytes
    retained: bool

    @property
    def size(self) -> int:
        return len(self.payload) + _ENVELOPE


@dataclass
class _Pigeonhole:
    #: Of a status or a view, only the newest matters.
    newest: dict[Subject, Letter] = field(default_factory=dict)
    queue: deque[Letter] = field(default_factory=deque)
    size: int = 0

    def put(self, letter: Letter) -> None:
        if letter.topic.subject in (Subject.STATUS, Subject.VIEW):
            self.newest[letter.topic.subject] = letter
        elif self.size < MOST_WAITING:
            self.queue.append(letter)
            self.size += letter.size

    def take(self) -> list[Letter]:
        letters, self.newest = list(self.newest.values()), {}
        stop_at = self.size - MOST_IN_A_TURN
        while self.queue and self.size > stop_at:
            letters.append(self.queue.popleft())
            self.size -= letters[-1].size
        return letters


class Mailbox:
    """The network's thread puts, and the club's takes."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: dict[str, _Pigeonhole] = {}
        self._admitted: set[str] = set()
        #: Whether a table has been turned away.
        self.is_full = False

    def put(self, message: Message) -> None:
        if not (topic := read_topic(message.topic)):
            return
        payload = (
            message.payload if len(message.payload) <= LARGEST_VIEW else _TOO_LARGE
        )
        with self._lock:
            if len(self._admitted) >= MOST_TABLES and topic.table not in self._admitted:
                self.is_full = True
                return
            self._admitted.add(topic.table)
            pigeonhole = self._waiting.setdefault(topic.table, _Pigeonhole())
            pigeonhole.put(Letter(topic, payload, message.retained))

    def take(self) -> list[Letter]:
        """One turn of each table."""
        with self._lock:
            letters = [each for hole in self._waiting.values() for each in hole.take()]
            self._waiting = {
                table: hole for table, hole in self._waiting.items() if hole.queue
            }
        return letters
