"""The pad of firmware_notes/wifi-pad.yaml, as its broker sees it."""

import json
import secrets
import socket
import threading
import time
from contextlib import suppress
from typing import Any, Self

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

BEATS_EVERY = 1.0
CONNECTS_WITHIN = 10.0


class SimulatedWifiPad:
    """Publishes what lies on it, at each change and each second, and a last will."""

    def __init__(
        self,
        port: int,
        topic: str,
        username: str | None = None,
        password: str | None = None,
    ) -> None:
        self.topic = topic
        self.spec = f"mqtt:127.0.0.1:{port}/{topic}"
        self._port = port
        self._username = username
        self._password = password
        self._client: Client | None = None
        self._sending = threading.RLock()
        self._backlog: list[str] | None = None
        self._lying = ""
        self._boot, self._started_at = 0, 0.0

    def __enter__(self) -> Self:
        self.plug()
        return self

    def __exit__(self, *_error: object) -> None:
        self.unplug()

    @property
    def is_connected(self) -> bool:
        return self._client is not None and self._client.is_connected()

    def plug(self) -> None:
        self._boot, self._started_at = secrets.randbits(32), time.monotonic()
        self._unplugged, online = threading.Event(), threading.Event()
        status = f"{self.topic}/status"
        client = Client(CallbackAPIVersion.VERSION2)
        if self._username:
            client.username_pw_set(self._username, self._password)
        client.will_set(status, "offline", retain=True)
        client.reconnect_delay_set(1, 1)

        def announce(*_details: Any) -> None:
            client.publish(status, "online", qos=1, retain=True)

        client.on_connect = announce
        client.on_publish = lambda *_details: online.set()
        client.connect("127.0.0.1", self._port, keepalive=5)
        client.loop_start()
        self._client = client
        if not online.wait(CONNECTS_WITHIN):
            self.unplug()
            raise ConnectionError("The broker did not let the pad in.")
        threading.Thread(target=self._beat, args=[self._unplugged], daemon=True).start()

    def unplug(self) -> None:
        """End the connection with no goodbye, so that the broker sends the will."""
        client, self._client = self._client, None
        if client is None:
            return
        self._unplugged.set()
        if isinstance(wire := client.socket(), socket.socket):
            with suppress(OSError):
                wire.shutdown(socket.SHUT_RDWR)
        client.disconnect()
        # The library may sleep out a second before it notices.
        threading.Thread(target=client.loop_stop, daemon=True).start()

    def place(self, uid: str) -> None:
        self._change_to(uid)

    def lift(self, uid: str) -> None:
        if uid == self._lying:
            self._change_to("")

    def lose_wifi(self) -> None:
        """Hold everything back, as TCP does while nothing gets through."""
        with self._sending:
            self._backlog = []

    def regain_wifi(self) -> None:
        with self._sending:
            backlog, self._backlog = self._backlog or [], None
            for payload in backlog:
                self._send(payload)

    def _beat(self, unplugged: threading.Event) -> None:
        while not unplugged.is_set():
            with self._sending:
                self._send(self._state())
            unplugged.wait(BEATS_EVERY)

    def _change_to(self, uid: str) -> None:
        with self._sending:
            self._lying = uid
            self._send(self._state())

    def _state(self) -> str:
        return self._stamped(lying=_spelt(self._lying))

    def _stamped(self, **fields: str) -> str:
        uptime = round(1000 * (time.monotonic() - self._started_at))
        return json.dumps({**fields, "boot": self._boot, "ms": uptime})

    def _send(self, payload: str) -> None:
        with self._sending:
            if self._backlog is not None:
                self._backlog.append(payload)
            elif client := self._client:
                with suppress(RuntimeError):  # with no broker, it is dropped
                    client.publish(self.topic, payload).wait_for_publish(5)


class SimulatedTapPad(SimulatedWifiPad):
    """With our earlier firmware, which tells of a card once, and not of its lifting."""

    def place(self, uid: str) -> None:
        with self._sending:
            self._send(self._stamped(uid=_spelt(uid)))

    def _state(self) -> str:
        return self._stamped()


def _spelt(uid: str) -> str:
    return bytes.fromhex(uid).hex("-").upper()
