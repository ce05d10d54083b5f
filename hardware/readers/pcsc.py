"""A PC/SC reader such as the ACR122U, through pyscard and the pcscd daemon."""

import time
from collections.abc import Collection
from importlib import import_module
from math import inf
from typing import Any

from hardware.faults import DeviceFault, FaultKind
from hardware.readers.reader import Heard, Reader
from hardware.readers.trouble import Trouble

GET_UID = [0xFF, 0xCA, 0x00, 0x00, 0x00]
DONE = [0x90, 0x00]
UID_BYTES = (4, 7, 10)
WAIT_MS = 80
#: The daemon can miss a quick swap of one card for another.
ASK_AGAIN_AFTER = 0.5

_NO_DAEMON = (
    "The PC/SC daemon is not running.",
    "Run: sudo apt install pcscd && sudo systemctl start pcscd.socket",
    FaultKind.NOT_SET_UP,
    "sudo apt install pcscd && sudo systemctl start pcscd.socket",
)
_NOT_ALLOWED = (
    "The PC/SC daemon does not let this user in.",
    "On a Pi, run systemd/install.sh again. Elsewhere, see firmware_notes/pcsc.md.",
    FaultKind.FORBIDDEN,
    "",
)
_NO_READER = (
    "No PC/SC reader is plugged in.",
    "Plug it in.",
    FaultKind.UNPLUGGED,
    "",
)
_IN_USE = (
    "Another program keeps the PC/SC reader to itself.",
    "Stop that program.",
    FaultKind.BUSY,
    "",
)
_GONE = ("The PC/SC reader is gone.", "Plug it in again.", FaultKind.UNPLUGGED, "")
#: By pyscard's name for the result.
_FAULTS = {
    "SCARD_E_NO_SERVICE": _NO_DAEMON,
    "SCARD_E_SERVICE_STOPPED": _NO_DAEMON,
    "SCARD_F_COMM_ERROR": _NO_DAEMON,
    "SCARD_W_SECURITY_VIOLATION": _NO_DAEMON,  # any connection that is reset
    "SCARD_E_NO_READERS_AVAILABLE": _NO_READER,
    "SCARD_E_SHARING_VIOLATION": _IN_USE,
    "SCARD_E_UNKNOWN_READER": _GONE,
    "SCARD_E_READER_UNAVAILABLE": _GONE,
}


class Pcsc(Reader):
    """The first PC/SC reader, or the first whose name holds `wanted`, in any case."""

    gone_after = 0.2
    #: A daemon that has just started needs a moment to power a resting card.
    settles_in = 0.5
    senses_lifting = True

    def __init__(self, name: str, wanted: str = "") -> None:
        self.name = name
        self._wanted = wanted.casefold()
        self._context: int | None = None
        self._others: set[str] = set()

    def open(self) -> None:
        self._scard = scard = _library()
        result, context = scard.SCardEstablishContext(scard.SCARD_SCOPE_USER)
        if result == scard.SCARD_W_SECURITY_VIOLATION:
            raise DeviceFault(*_NOT_ALLOWED)
        self._require(result)
        self._context = context
        try:
            self._device = self._choose_device()
        except DeviceFault:
            self.close()
            raise
        self._state = scard.SCARD_STATE_UNAWARE
        self._card: Heard | None = None
        self._asked_at = -inf

    def listen(self) -> Collection[Heard]:
        if self._wait_for_change():
            self._card, self._asked_at = None, -inf
        if not self._state & self._scard.SCARD_STATE_PRESENT:
            return []
        now = time.monotonic()
        if not isinstance(self._card, str) or now - self._asked_at > ASK_AGAIN_AFTER:
            self._asked_at = now
            # One failed exchange says nothing while the daemon still sees the card.
            answer = self._ask_for_uid()
            if answer or not isinstance(self._card, str):
                self._card = answer or Trouble.NO_UID
        return [self._card]

    def close(self) -> None:
        context, self._context = self._context, None
        if context is not None:
            self._scard.SCardReleaseContext(context)

    def _choose_device(self) -> str:
        result, listed = self._scard.SCardListReaders(self._context, [])
        self._require(result)
        names: list[str] = list(listed)
        matching = [name for name in names if self._wanted in name.casefold()]
        # Another seat's reader must not stand in for one that has been unplugged.
        for name in matching:
            if name not in self._others:
                self._others = set(names) - {name}
                return name
        if not names:
            raise DeviceFault(*_NO_READER)
        if matching:
            raise DeviceFault(*_GONE)
        raise DeviceFault(
            f"No PC/SC reader has {self._wanted!r} in its name.",
            f"Plug it in, or name one of: {', '.join(names)}.",
            FaultKind.UNPLUGGED,
        )

    def _wait_for_change(self) -> bool:
        """Whether a card has come or gone."""
        scard = self._scard
        result, states = scard.SCardGetStatusChange(
            self._context, WAIT_MS, [(self._device, self._state)]
        )
        if result == scard.SCARD_E_TIMEOUT:
            return False
        self._require(result)
        [(_name, state, _atr)] = states
        if state & (scard.SCARD_STATE_UNKNOWN | scard.SCARD_STATE_UNAVAILABLE):
            raise DeviceFault(*_GONE)
        before, self._state = self._state, state & ~scard.SCARD_STATE_CHANGED
        # The upper half counts the cards that have come and gone.
        about_the_card = 0xFFFF0000 | scard.SCARD_STATE_PRESENT
        return bool((before ^ state) & about_the_card)

    def _ask_for_uid(self) -> str | None:
        scard = self._scard
        result, card, protocol = scard.SCardConnect(
            self._context,
            self._device,
            scard.SCARD_SHARE_SHARED,
            scard.SCARD_PROTOCOL_T0 | scard.SCARD_PROTOCOL_T1,
        )
        if fault := self._known_fault(result):
            raise fault
        if result != scard.SCARD_S_SUCCESS:
            return None
        try:
            result, reply = scard.SCardTransmit(card, protocol, GET_UID)
        finally:
            scard.SCardDisconnect(card, scard.SCARD_LEAVE_CARD)
        if result != scard.SCARD_S_SUCCESS or reply[-2:] != DONE:
            return None
        uid = bytes(reply[:-2])
        return uid.hex().upper() if len(uid) in UID_BYTES else None

    def _known_fault(self, result: int) -> DeviceFault | None:
        for name, details in _FAULTS.items():
            if result == getattr(self._scard, name, None):
                return DeviceFault(*details)
        return None

    def _require(self, result: int) -> None:
        if result != self._scard.SCARD_S_SUCCESS:
            reason = self._scard.SCardGetErrorMessage(result).rstrip(". ")
            raise self._known_fault(result) or DeviceFault(
                f"The PC/SC daemon reports an error ({reason}).",
                "Run: sudo systemctl restart pcscd",
            )


def _library() -> Any:
    try:
        return import_module("smartcard.scard")
    except ImportError:
        raise DeviceFault(
            "PC/SC readers need pyscard, which is not installed.",
            "On a Pi, run: sudo apt install pcscd python3-pyscard. "
            "Elsewhere, see firmware_notes/pcsc.md.",
            FaultKind.NOT_SET_UP,
            "sudo apt install pcscd python3-pyscard",
        ) from None
