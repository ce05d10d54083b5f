"""A PN532 on a pty. Command names are those of NXP's user manual."""

import os
from collections.abc import Callable
from pathlib import Path

from hardware.simulated.pty_device import PtyDevice
from hardware.simulated.tag import PHONE

ACK = bytes.fromhex("0000FF00FF00")
START_CODE = b"\x00\xff"
WAKE_UP = b"\x55\x55\x00"
FROM_HOST, TO_HOST = 0xD4, 0xD5
SYNTAX_ERROR = b"\x7f"
SAM_CONFIGURATION = 0x14
RF_FIELD, MAX_RETRIES = 0x01, 0x05
FOR_EVER = 0xFF
TYPE_A = 0x00
SUCCESS, TIMED_OUT = b"\x00", b"\x01"
FIRMWARE = bytes.fromhex("32010607")


class SimulatedPn532(PtyDevice):
    """A tag that has been listed stays silent until it has lost its power."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        #: How many of the next replies stop halfway.
        self.cut_off = 0
        #: The same, counting only replies that list a tag.
        self.cut_off_tags = 0
        #: Each takes a command's arguments and gives its reply, or None for silence.
        self._commands: dict[int, Callable[[bytes], bytes | None]] = {
            0x00: lambda test: test,  # Diagnose: the line test echoes
            0x02: lambda _: FIRMWARE,  # GetFirmwareVersion
            0x06: self._read_registers,
            0x08: self._write_registers,
            0x12: lambda _: b"",  # SetParameters
            SAM_CONFIGURATION: self._configure_sam,
            0x16: self._power_down,
            0x32: self._configure_rf,
            0x42: lambda _: TIMED_OUT,  # InCommunicateThru: no other kind of tag
            0x44: lambda _: SUCCESS,  # InDeselect
            0x4A: self._list_passive_targets,
            0x52: lambda _: SUCCESS,  # InRelease
        }
        self.sag()

    def plug(self) -> None:
        self.sag()
        super().plug()

    def lift(self, uid: str) -> None:
        super().lift(uid)
        self._selected.discard(uid)

    def sag(self) -> None:
        """A dip in the supply: the chip is asleep, and has forgotten its settings."""
        self._awake = self._configured = self._gives_up = False
        self._pending = b""
        self._selected: set[str] = set()
        self._registers: dict[bytes, int] = {}

    def _step(self, received: bytes) -> None:
        self._pending += received
        self._awake = self._awake or WAKE_UP in self._pending
        while (body := self._take_frame()) is not None:
            if self._awake and body[0] == FROM_HOST and sum(body) % 256 == 0:
                self.send(ACK)
                self._obey(command=body[1], arguments=body[2:-1])

    def _take_frame(self) -> bytes | None:
        """The data and checksum of the next whole frame."""
        _, found, rest = self._pending.partition(START_CODE)
        if not found or len(rest) < 2:
            return None
        length, body = rest[0], rest[2:]
        if len(body) <= length:
            return None
        self._pending = body[length + 1 :]
        return body[: length + 1]

    def _obey(self, command: int, arguments: bytes) -> None:
        is_allowed = self._configured or command == SAM_CONFIGURATION
        if command not in self._commands or not is_allowed:
            self._reply(SYNTAX_ERROR)
        elif (answer := self._commands[command](arguments)) is not None:
            self._reply(bytes([TO_HOST, command + 1]) + answer)

    def _configure_sam(self, _mode: bytes) -> bytes:
        self._configured = True
        return b""

    def _power_down(self, _wake_on: bytes) -> bytes:
        self._awake = False
        self._selected.clear()
        return SUCCESS

    def _read_registers(self, addresses: bytes) -> bytes:
        starts = range(0, len(addresses), 2)
        return bytes(self._registers.get(addresses[at : at + 2], 0) for at in starts)

    def _write_registers(self, entries: bytes) -> bytes:
        for at in range(0, len(entries) - 2, 3):
            self._registers[entries[at : at + 2]] = entries[at + 2]
        return b""

    def _configure_rf(self, arguments: bytes) -> bytes:
        item, *values = arguments
        if item == MAX_RETRIES:
            _atr, _psl, passive_activation = values
            self._gives_up = passive_activation != FOR_EVER
        elif item == RF_FIELD and not values[0] & 0x01:
            self._selected.clear()
        return b""

    def _list_passive_targets(self, arguments: bytes) -> bytes | None:
        most, modulation = arguments[:2]
        awake = [uid for uid in self.tags if uid not in self._selected]
        found = awake[: min(most, 2)] if modulation == TYPE_A else []
        if not found and not self._gives_up:
            return None
        self._selected.update(found)
        if found and self.cut_off_tags:
            self.cut_off += 1
            self.cut_off_tags -= 1
        targets = (_target(number, uid) for number, uid in enumerate(found, 1))
        return bytes([len(found)]) + b"".join(targets)

    def _reply(self, data: bytes) -> None:
        length = bytes([len(data), -len(data) % 256])
        whole = b"\x00" + START_CODE + length + data + bytes([-sum(data) % 256, 0])
        if self.cut_off:
            self.send(whole[: len(whole) // 2 + 2])
            self.cut_off -= 1
        else:
            self.send(whole)


def _target(number: int, uid: str) -> bytes:
    if uid == PHONE:
        atqa_sak, ats = bytes.fromhex("000420"), bytes.fromhex("0578807002")
        return bytes([number, *atqa_sak, 4, 0x08, *os.urandom(3), *ats])
    return bytes([number, 0x00, 0x44, 0x00, len(uid) // 2, *bytes.fromhex(uid)])
