"""One connection to a broker, which mends itself and never makes a caller wait."""

import logging
import secrets
import socket
import ssl
import sys
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from hardware.broker.address import BrokerAccess, BrokerAddress
from hardware.faults import DeviceFault, FaultKind

KEEPALIVE = 5
CONNECTS_WITHIN = 3.0
FIRST_RETRY, LONGEST_RETRY = 1, 2
LONGEST_STOP = 0.5
#: Leaving a topic that we never joined is a round trip that needs no permission.
_NO_TOPIC = "companion/probe"
_LOGIN_REFUSALS = ("Not authorized", "Bad user name or password")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Message:
    """A message in either direction. Its payload may be a secret."""

    topic: str
    payload: bytes = field(repr=False)
    #: Going out: the broker is to keep it. Coming in: it was kept from earlier.
    retained: bool = False


class BrokerConnection:
    """Connects, subscribes, and does both again after every failure, until `stop`.

    The session is a clean one, so nothing is saved up for it while it is away.
    The callbacks run on its own thread. `on_up` follows each connection, once the
    retained messages have begun to come: publish there what the broker should hold.
    The broker publishes `will` if the connection ends in any way but `stop`.
    """

    def __init__(
        self,
        address: BrokerAddress,
        access: BrokerAccess,
        *,
        topics: Sequence[str] = (),
        on_message: Callable[[Message], None] = lambda _message: None,
        on_up: Callable[[], None] = lambda: None,
        will: Message | None = None,
        qos: int = 0,
    ) -> None:
        self.address = address
        #: Why there is no connection, while there is none.
        self.fault: DeviceFault | None = self.silence_fault()
        #: The topics that the broker said we may not read. Mosquitto never says.
        self.refused_topics: frozenset[str] = frozenset()
        #: The broker sent whatever comes from now on after this `time.monotonic()`.
        self.caught_up_to = -inf
        self._access = access
        self._topics = topics
        self._qos = qos
        self._on_message = on_message
        self._on_up = on_up
        self._has_outcome = threading.Event()
        self._probed_at: float | None = None
        self._was_refused = False
        self._client = self._make_client(will)

    def start(self) -> None:
        self._client.connect_async(self.address.host, self.address.port, KEEPALIVE)
        self._client.loop_start()

    def wait_for_outcome(self, seconds: float = CONNECTS_WITHIN) -> None:
        """Wait until the first attempt has ended, so long at most."""
        self._has_outcome.wait(seconds)
        self._has_outcome.set()

    def publish(self, message: Message) -> bool:
        """Send it if there is a connection, and say whether there was one."""
        if self.fault:
            return False
        sent = self._client.publish(
            message.topic, message.payload, self._qos, message.retained
        )
        return not sent.rc

    def probe(self) -> None:
        """Ask the broker for a sign of life, which moves `caught_up_to` to now."""
        if self.fault is None and self._probed_at is None:
            self._send_probe()

    def stop(self) -> None:
        self._client.disconnect()
        # The library waits for its thread, which may be stuck on a name or a host.
        stopping = threading.Thread(target=self._client.loop_stop, daemon=True)
        stopping.start()
        stopping.join(LONGEST_STOP)

    def silence_fault(self) -> DeviceFault:
        return DeviceFault(
            f"The MQTT broker at {self.address} does not answer.",
            "Check the network, the address, and tls under [mqtt] in settings.toml.",
            FaultKind.NO_BROKER,
            str(self.address),
        )

    def _make_client(self, will: Message | None) -> Client:
        client = Client(CallbackAPIVersion.VERSION2, f"companion{secrets.token_hex(6)}")
        client.connect_timeout = CONNECTS_WITHIN
        client.reconnect_delay_set(FIRST_RETRY, LONGEST_RETRY)
        if self._access.username is not None:
            client.username_pw_set(self._access.username, self._access.password)
        if self._access.tls:
            client.tls_set_context(_tls_context(self._access))
        if will:
            client.will_set(will.topic, will.payload, self._qos, will.retained)
        client.on_connect = self._connected
        client.on_connect_fail = self._could_not_connect
        client.on_disconnect = self._disconnected
        client.on_subscribe = self._subscribed
        client.on_unsubscribe = self._probe_answered
        client.on_message = self._received
        # Or a message that the library cannot decode would end its thread.
        client.suppress_exceptions = True
        return client

    def _connected(
        self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _more: Any
    ) -> None:
        self._was_refused = reason.is_failure
        if reason.is_failure:
            self._fail(_refusal(self.address, reason))
            return
        if self._topics:
            client.subscribe([(topic, self._qos) for topic in self._topics])
        self.caught_up_to = time.monotonic()
        self._send_probe()

    def _subscribed(
        self, _client: Client, _data: Any, _id: int, reasons: list[ReasonCode], _: Any
    ) -> None:
        answers = zip(self._topics, reasons, strict=False)
        self.refused_topics = frozenset(
            topic for topic, reason in answers if reason.is_failure
        )

    def _send_probe(self) -> None:
        self._probed_at = time.monotonic()
        self._client.unsubscribe(_NO_TOPIC)

    def _probe_answered(self, *_details: Any) -> None:
        if self._probed_at is not None:
            self.caught_up_to, self._probed_at = self._probed_at, None
        if self.fault:
            self.fault = None
            self._has_outcome.set()
            _guarded(self._on_up)

    def _received(self, _client: Client, _data: Any, raw: MQTTMessage) -> None:
        message = Message(raw.topic, bytes(raw.payload), bool(raw.retain))
        _guarded(lambda: self._on_message(message))

    def _could_not_connect(self, *_details: Any) -> None:
        # The library calls this while it handles the error, and does not pass it.
        self._fail(_unreachable(self.address, sys.exception()) or self.silence_fault())

    def _disconnected(self, *_details: Any) -> None:
        if self._was_refused:
            self._was_refused = False
        elif self.fault:
            self._fail(self.silence_fault())
        else:
            cause = f"The connection to the MQTT broker at {self.address} broke."
            self._fail(
                DeviceFault(
                    cause,
                    "Check the network and the broker.",
                    FaultKind.NO_BROKER,
                    str(self.address),
                )
            )

    def _fail(self, fault: DeviceFault) -> None:
        self.fault = fault
        self._has_outcome.set()


def _guarded(callback: Callable[[], None]) -> None:
    try:
        callback()
    except Exception:
        log.exception("Could not handle news from the MQTT broker")


def _tls_context(access: BrokerAccess) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=access.ca_file)
    except (OSError, ValueError):
        raise DeviceFault(
            f"No certificate can be read from {access.ca_file}.",
            "Set ca_file under [mqtt] in settings.toml to a PEM file.",
            FaultKind.BROKER_REFUSES,
        ) from None


def _refusal(address: BrokerAddress, reason: ReasonCode) -> DeviceFault:
    if str(reason) in _LOGIN_REFUSALS:
        return DeviceFault(
            f"The MQTT broker at {address} refused the login.",
            "Check username and password under [mqtt] in settings.toml.",
            FaultKind.BROKER_REFUSES,
        )
    return DeviceFault(
        f"The MQTT broker at {address} refused the connection ({reason}).",
        "See the broker's log.",
        FaultKind.BROKER_REFUSES,
    )


def _unreachable(
    address: BrokerAddress, error: BaseException | None
) -> DeviceFault | None:
    match error:
        case ssl.SSLCertVerificationError():
            return DeviceFault(
                f"The certificate of the MQTT broker at {address} is not trusted "
                f"({error.verify_message.rstrip('.')}).",
                "Check ca_file under [mqtt] in settings.toml, the host's name and "
                "this computer's date.",
                FaultKind.BROKER_REFUSES,
            )
        case ssl.SSLError() | ConnectionResetError():
            return DeviceFault(
                f"The MQTT broker at {address} does not speak TLS.",
                "Use its TLS port, often 8883, or take tls out of settings.toml.",
                FaultKind.BROKER_REFUSES,
            )
        case socket.gaierror():
            return DeviceFault(
                f"No computer called {address.host} can be found.",
                "Check the name and the network, or give its IP address.",
                FaultKind.NO_BROKER,
                str(address),
            )
        case ConnectionRefusedError():
            return DeviceFault(
                f"No MQTT broker listens at {address}.",
                "Check the port, and start it there: sudo systemctl start mosquitto",
                FaultKind.NO_BROKER,
                str(address),
            )
    return None
