"""The output that tells the club. The table only ever drops a scene into a queue."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf

from companion.club.member.membership import Membership
from companion.club.member.outbox import Outbox
from companion.club.protocol.checking import Malformed
from companion.club.protocol.reports import (
    LARGEST_VIEW,
    GameReport,
    Offer,
    read_receipt,
    spell,
    spell_offer,
    spell_report,
)
from companion.club.protocol.topics import (
    OFFLINE,
    ONLINE,
    ROLL_CALL,
    Subject,
    Topic,
    topics_of,
)
from companion.language.text import Text, Words
from companion.scene.as_json import scene_json
from companion.scene.device_faults import fault_words
from companion.scene.scene import Scene
from hardware.broker.connection import BrokerConnection, Message

#: The pause after a tap leaves the processor to the table's own screen.
SCREEN_GOES_FIRST = 0.05
LOOKS_EVERY = 1.0
REPORTS_AT_A_TIME = 200
#: The wait for a receipt doubles between these, so an absent club costs little.
SHORTEST_WAIT, LONGEST_WAIT = 1.0, 30.0
#: A broker that is away for less than this is not worth a word at the table.
COMPLAINS_AFTER = 10.0
LONGEST_GOODBYE = 1.5
_MOST_WAITING = 500


def view_payload(scene: Scene) -> bytes:
    """The public view: no menu, and no refusal."""
    view = scene_json(replace(scene, menu=None, fresh=False))
    if len(payload := spell(view)) <= LARGEST_VIEW:
        return payload
    # Only lists and the recap grow with a game's length.
    growing = {key for key, value in view.items() if len(spell(value)) > 4096}
    return spell({key: view[key] for key in view if key not in growing})


class Publisher:
    """Publishes views, presence and results, all from a thread of its own.

    `changes` gives a report of each game that has changed since it was last called,
    at first of every game. `complain` tells the table of lasting trouble.
    """

    def __init__(
        self,
        member: Membership,
        changes: Callable[[], Iterable[GameReport]],
        complain: Callable[[Words], None],
    ) -> None:
        self._table = member.table
        self._changes = changes
        self._complain = complain
        self._outbox = Outbox()
        self._scenes: deque[Scene] = deque(maxlen=_MOST_WAITING)
        self._heard: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._shown: Scene | None = None
        self._woken = threading.Event()
        self._closing = threading.Event()
        self._reconnected = threading.Event()
        self._start = secrets.token_hex(8)
        self._offer_at = 0.0
        #: The first offer after a roll call goes out even if it is empty.
        self._is_called = False
        self._wait = SHORTEST_WAIT
        #: A broker drops what its access list forbids without a word.
        self._has_heard_itself = False
        self._online_since = inf
        self._complain_at: float | None = time.monotonic() + COMPLAINS_AFTER
        self._connection = BrokerConnection(
            member.broker,
            member.access,
            topics=[
                ROLL_CALL,
                *topics_of(self._table, Subject.STATUS, Subject.RECEIPT),
            ],
            on_message=self._hear,
            on_up=self._note_connection,
            will=self._status(OFFLINE),
        )
        self._thread = threading.Thread(target=self._work, name="club", daemon=True)
        self._connection.start()
        self._thread.start()

    def show(self, scene: Scene) -> None:
        self._scenes.append(scene)
        self._wake()

    def close(self) -> None:
        """Gives the last result a moment to leave. What does not, goes next time."""
        self._closing.set()
        self._woken.set()
        self._thread.join(LONGEST_GOODBYE)
        self._connection.stop()

    def _wake(self) -> None:
        if not self._woken.is_set():
            self._woken.set()

    def _hear(self, message: Message) -> None:
        self._heard.append(message)
        self._wake()

    def _note_connection(self) -> None:
        self._reconnected.set()
        self._wake()

    def _work(self) -> None:
        try:
            while not self._closing.wait(SCREEN_GOES_FIRST):
                self._woken.clear()
                self._catch_up()
                self._watch_the_connection()
                self._woken.wait(LOOKS_EVERY)
            self._say_goodbye()
        except Exception as error:
            if self._closing.is_set():
                return  # the journal may have closed while we waited for the broker
            self._connection.publish(self._status(OFFLINE))
            self._complain(
                Text(
                    "The club hears no more from this table until the next start "
                    "({error}). The game goes on.",
                    error=f"{type(error).__name__}: {error}",
                )
            )

    def _catch_up(self) -> None:
        self._outbox.note(self._changes())
        if self._reconnected.is_set():
            self._reconnected.clear()
            self._outbox.doubt_the_broker()
            self._introduce()
            self._online_since = time.monotonic()
        for _ in range(len(self._heard)):
            self._answer(self._heard.popleft())
        for _ in range(len(self._scenes)):
            self._publish_if_new(self._scenes.popleft())
        if not self._connection.fault:
            self._send_reports()
            self._offer()

    def _introduce(self) -> None:
        self._connection.publish(self._status(ONLINE))
        if self._shown:
            self._publish_view(self._shown)
        self._outbox.doubt_the_club()
        self._is_called, self._offer_at, self._wait = True, 0.0, SHORTEST_WAIT

    def _answer(self, message: Message) -> None:
        if message.topic == ROLL_CALL:
            self._introduce()
        elif message.topic == self._topic(Subject.RECEIPT):
            with suppress(Malformed):
                if self._outbox.receive(read_receipt(message.payload)):
                    self._offer_at, self._wait = 0.0, SHORTEST_WAIT
        elif message.retained:
            return
        elif message.payload == ONLINE:
            self._has_heard_itself = True
        else:
            # The will of a connection that broke may come after the next has begun.
            self._connection.publish(self._status(ONLINE))

    def _publish_if_new(self, scene: Scene) -> None:
        before, self._shown = self._shown, scene
        if before is None or scene.id != before.id:
            self._publish_view(scene)

    def _publish_view(self, scene: Scene) -> None:
        if not self._connection.fault:
            topic = self._topic(Subject.VIEW)
            self._connection.publish(Message(topic, view_payload(scene), retained=True))

    def _send_reports(self) -> bool:
        """Whether there were any."""
        reports = self._outbox.take_reports(REPORTS_AT_A_TIME)
        for report in reports:
            topic = str(Topic(self._table, Subject.GAMES, report.id))
            self._connection.publish(Message(topic, spell_report(report), True))
        return bool(reports)

    def _offer(self) -> None:
        now = time.monotonic()
        if self._is_called or (now >= self._offer_at and self._outbox.owed):
            self._is_called = False
            offer = spell_offer(Offer(self._outbox.offer(), self._start))
            self._connection.publish(Message(self._topic(Subject.OFFER), offer))
            self._offer_at = now + self._wait
            self._wait = min(2 * self._wait, LONGEST_WAIT)

    def _watch_the_connection(self) -> None:
        trouble, now = self._trouble(), time.monotonic()
        if trouble is None:
            self._complain_at = now + COMPLAINS_AFTER
        elif self._complain_at is not None and now >= self._complain_at:
            self._complain_at = None
            self._complain(trouble)

    def _trouble(self) -> Words | None:
        if fault := self._connection.fault:
            return Text(
                "The club is out of reach. Play on: it gets the results later. {fault}",
                fault=fault_words(fault),
            )
        if self._is_ignored():
            return Text(
                "The club takes nothing from a table called {table}. Play on, and "
                "check that table and username in settings.toml belong together.",
                table=self._table,
            )
        return None

    def _is_ignored(self) -> bool:
        """Only a broker that has answered since then is not merely slow."""
        if self._has_heard_itself:
            return False
        self._connection.probe()
        return self._connection.caught_up_to > self._online_since

    def _say_goodbye(self) -> None:
        self._connection.wait_for_outcome()
        self._catch_up()
        while not self._connection.fault and self._send_reports():
            pass
        self._connection.publish(self._status(OFFLINE))
        asked = time.monotonic()
        while not self._connection.fault and self._connection.caught_up_to < asked:
            if time.monotonic() > asked + LONGEST_GOODBYE:
                return
            self._connection.probe()
            time.sleep(0.005)

    def _topic(self, subject: Subject) -> str:
        return str(Topic(self._table, subject))

    def _status(self, payload: bytes) -> Message:
        return Message(self._topic(Subject.STATUS), payload, retained=True)
