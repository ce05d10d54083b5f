"""A reader somewhere on the network, which publishes each UID to an MQTT broker."""

import queue
import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardware.broker.address import BrokerAccess, BrokerAddress
from hardware.faults import DeviceFault, FaultKind
from hardware.readers.lines import Lines
from hardware.readers.numbering import Numbering
from hardware.readers.pad_messages import LATE_AFTER, PadMessages
from hardware.readers.reader import Heard, Reader

if TYPE_CHECKING:
    from hardware.broker.connection import BrokerConnection, Message

LISTEN_FOR = 0.1
PROBE_EVERY = 0.5
MOST_WAITING = 64


@dataclass(frozen=True)
class _Delivery:
    """What one message said, on its way to the reader's thread."""

    heard: list[Heard]
    #: The broker cannot have sent it before this time.
    sent_after: float


def status_topics(topic: str) -> list[str]:
    """Where a pad's last will may be: below its topic, or beside it.

    ESPHome calls it `status`, and Tasmota `LWT`.
    """
    parent, slash, _last = topic.rpartition("/")
    beside = [f"{parent}/status", f"{parent}/LWT"] if slash else []
    return [status for status in (f"{topic}/status", *beside) if status != topic]


class Mqtt(Reader):
    """A Wi-Fi pad. Only a message that is live, new and timely counts."""

    gone_after = Lines.gone_after
    repeats_within = Lines.repeats_within
    settles_in = 0.0
    # The pad's return is announced over the connection, so that has to stay.
    mends_itself = True

    def __init__(
        self,
        name: str,
        address: BrokerAddress,
        topic: str,
        access: BrokerAccess,
        numbering: Numbering = Numbering.HEX,
    ) -> None:
        self.name = name
        self._address = address
        self._topic = topic
        self._access = access
        self._numbering = numbering
        self._connection: BrokerConnection | None = None
        self._pad = PadMessages(numbering)
        self._deliveries: queue.Queue[_Delivery] = queue.Queue(MOST_WAITING)

    def open(self) -> None:
        from hardware.broker.connection import BrokerConnection

        if self._connection is None:
            self._connection = BrokerConnection(
                self._address,
                self._access,
                topics=[self._topic, *status_topics(self._topic)],
                on_message=self._receive,
            )
            self._connection.start()
            self._connection.wait_for_outcome()
        self._check()

    def listen(self) -> Collection[Heard]:
        if self._deliveries.empty():
            self._check()
        try:
            delivery = self._deliveries.get(timeout=LISTEN_FOR)
        except queue.Empty:
            return []
        self._probe()
        is_late = time.monotonic() - delivery.sent_after > LATE_AFTER
        return [] if is_late else delivery.heard

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.stop()
        self._pad = PadMessages(self._numbering)
        self._deliveries = queue.Queue(MOST_WAITING)

    def _receive(self, message: "Message") -> None:
        connection = self._connection
        if connection is None:
            return
        if message.topic != self._topic:
            self._pad.note_status(message.payload)
        elif message.retained:
            return
        elif heard := self._pad.read(message.payload, time.monotonic()):
            with suppress(queue.Full):  # a flood, which no hand could have tapped
                self._deliveries.put_nowait(_Delivery(heard, connection.caught_up_to))

    def _probe(self) -> None:
        connection = self._connection
        if connection and time.monotonic() - connection.caught_up_to > PROBE_EVERY:
            connection.probe()

    def _check(self) -> None:
        """Raise whatever keeps a tap from getting here in time."""
        connection, now = self._connection, time.monotonic()
        assert connection is not None, "the reader is not open"
        self._probe()
        if fault := connection.fault:
            # A copy, since raising one error again and again lengthens its traceback.
            raise DeviceFault(fault.cause, fault.remedy, fault.kind, fault.clue)
        if now - connection.caught_up_to > LATE_AFTER:
            raise connection.silence_fault()
        if self._topic in connection.refused_topics:
            raise DeviceFault(
                f"The MQTT broker does not let this user read {self._topic}.",
                "Add the topic to the broker's access list.",
                FaultKind.BROKER_REFUSES,
            )
        if self._pad.is_gone(now):
            raise DeviceFault(
                f"The pad at {self._topic} is offline.",
                "Check its power and its Wi-Fi.",
                FaultKind.PAD_OFFLINE,
            )
