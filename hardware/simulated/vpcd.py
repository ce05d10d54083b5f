"""Cards for vpcd, vsmartcard's virtual reader, which a real pcscd drives.

vpcd listens on a port for each of its two slots, and a card lies there for as long as
it is connected. Every message is a 16-bit length and then an APDU, or one byte: power
off, power on, reset, or "send your ATR".
"""

import select
import socket
import threading
from contextlib import suppress
from typing import Self

LOOKS_EVERY = 0.02
SEND_ATR = b"\x04"
#: What PC/SC part 3 makes up for a MIFARE Ultralight or an NTAG.
ATR = bytes.fromhex("3B8F8001804F0CA0000003060300030000000068")
GET_UID = bytes.fromhex("FFCA000000")
DONE, NOT_SUPPORTED = bytes.fromhex("9000"), bytes.fromhex("6A81")


class VirtualSlot:
    """Holds one card or none."""

    def __init__(self, reservation: socket.socket) -> None:
        #: False for a card that will not tell its UID, such as one with contacts.
        self.tells_uid = True
        self._uid: str | None = None
        self._reservation = reservation
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def place(self, uid: str) -> None:
        self._uid = uid

    def lift(self, uid: str) -> None:
        if self._uid == uid:
            self._uid = None

    def close(self) -> None:
        self._closed.set()
        self._thread.join(5)
        self._reservation.close()

    def _serve(self) -> None:
        while not self._closed.wait(LOOKS_EVERY):
            if self._uid:
                with suppress(OSError):  # pcscd may not be running
                    self._lie_on_the_reader()

    def _lie_on_the_reader(self) -> None:
        with socket.create_connection(self._reservation.getsockname(), 1) as wire:
            while self._uid and not self._closed.is_set():
                is_asked = select.select([wire], [], [], LOOKS_EVERY)[0]
                if is_asked and not self._answer(wire):
                    return

    def _answer(self, wire: socket.socket) -> bool:
        length = int.from_bytes(wire.recv(2, socket.MSG_WAITALL))
        request = wire.recv(length, socket.MSG_WAITALL) if length else b""
        uid = self._uid
        if not request or uid is None:
            return False
        if request == SEND_ATR:
            reply = ATR
        elif len(request) == 1:
            return True
        elif request == GET_UID and self.tells_uid:
            reply = bytes.fromhex(uid) + DONE
        else:
            reply = NOT_SUPPORTED
        wire.sendall(len(reply).to_bytes(2) + reply)
        return True


class VirtualCards:
    """Both slots of one vpcd, on `port` and the next. They connect on loopback."""

    def __init__(self) -> None:
        reservations = _reserve_neighbouring_ports()
        self.port: int = reservations[0].getsockname()[1]
        self.slots = [VirtualSlot(each) for each in reservations]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for slot in self.slots:
            slot.close()


def _reserve_neighbouring_ports() -> list[socket.socket]:
    """Bound but not listening, so that vpcd can have them and nobody else gets them."""
    for _attempt in range(100):
        first, second = socket.socket(), socket.socket()
        try:
            first.bind(("127.0.0.1", 0))
            second.bind(("127.0.0.1", first.getsockname()[1] + 1))
        except (OSError, OverflowError):
            first.close()
            second.close()
            continue
        for each in (first, second):
            each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        return [first, second]
    raise OSError("No two neighbouring ports are free.")
