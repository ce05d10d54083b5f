"""An MFRC522 that answers SPI transfers, with tags in its field. Register names are the datasheet's."""

import random
import threading
import time
from dataclasses import dataclass
from typing import Literal, Self

from hardware.clock import Clock
from hardware.simulated.tag import Bits, SimulatedTag, crc_a

COMMAND, COM_IRQ, DIV_IRQ, ERROR, FIFO_DATA, FIFO_LEVEL = (
    0x01,
    0x04,
    0x05,
    0x06,
    0x09,
    0x0A,
)
CONTROL, BIT_FRAMING, COLL, TX_CONTROL, TX_ASK = 0x0C, 0x0D, 0x0E, 0x14, 0x15
CRC_HIGH, CRC_LOW, T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW, VERSION = (
    0x21,
    0x22,
    *range(0x2A, 0x2E),
    0x37,
)
CALC_CRC, TRANSCEIVE, SOFT_RESET = 0x03, 0x0C, 0x0F
RESET_VALUES = {
    COMMAND: 0x20,
    0x02: 0x80,
    COM_IRQ: 0x14,
    CONTROL: 0x10,
    COLL: 0xA0,
    0x11: 0x3F,
    TX_CONTROL: 0x80,
}
CARRIER = 13.56e6
BIT_TIME = 128 / CARRIER
FRAME_DELAY = 1236 / CARRIER
TAG_STARTS_IN = 0.005
FIFO_SIZE = 64


@dataclass(frozen=True)
class _Outcome:
    at: float
    irqs: int
    data: bytes = b""
    errors: int = 0
    last_bits: int = 0
    collision: int | None = None


class SimulatedRc522:
    """Stands where a `spidev.SpiDev` would. Exchanges take the time that they take on the air."""

    def __init__(
        self,
        clock: Clock = time,
        version: int = 0x92,
        collisions_from: Literal["uid", "first byte"] = "uid",
        seed: int = 0,
    ) -> None:
        #: The share of exchanges in which the command or its answer is lost.
        self.dropout = 0.0
        #: The share of answers with flipped bits. A tenth as many silences turn into a stray frame.
        self.noise = 0.0
        self.transfers = 0
        self._clock, self._version, self._collisions_from = (
            clock,
            version,
            collisions_from,
        )
        self._random = random.Random(seed)
        self._lock = threading.RLock()
        self._tags: dict[str, SimulatedTag] = {}
        self._floating: int | None = None
        self.sag()

    def place(self, uid: str) -> None:
        with self._lock:
            self._tags[uid] = SimulatedTag(uid)

    def lift(self, uid: str) -> None:
        with self._lock:
            self._tags.pop(uid, None)

    def sag(self) -> None:
        """A dip in the supply: every register is back at its reset value, and the field is off."""
        with self._lock:
            self._registers = [RESET_VALUES.get(address, 0) for address in range(64)]
            self._registers[VERSION] = self._version
            self._fifo = bytearray()
            self._outcome: _Outcome | None = None
            self._switch_field(on=False)

    def unplug(self, reads_as: int = 0x00) -> None:
        with self._lock:
            self.sag()
            self._floating = reads_as

    def plug(self) -> None:
        self._floating = None

    def open(self, _bus: int = 0, _device: int = 0) -> Self:
        return self

    def close(self) -> None:
        """The chip keeps its state when the Pi lets go of the bus."""

    def xfer2(self, data: list[int], /) -> list[int]:
        with self._lock:
            self.transfers += 1
            if self._floating is not None:
                return [self._floating] * len(data)
            if self._outcome and self._clock.monotonic() >= self._outcome.at:
                self._deliver(self._outcome)
            if data[0] & 0x80:
                return [0, *[self._read(byte >> 1 & 0x3F) for byte in data[:-1]]]
            for value in data[1:]:
                self._write(data[0] >> 1, value & 0xFF)
            return [0] * len(data)

    def _read(self, address: int) -> int:
        if address == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        return len(self._fifo) if address == FIFO_LEVEL else self._registers[address]

    def _write(self, address: int, value: int) -> None:
        registers = self._registers
        if address == FIFO_DATA:
            self._fifo += bytes([value])[: FIFO_SIZE - len(self._fifo)]
        elif address == FIFO_LEVEL:
            self._fifo = bytearray() if value & 0x80 else self._fifo
        elif address in (COM_IRQ, DIV_IRQ):
            registers[address] = (
                registers[address] | value & 0x7F
                if value & 0x80
                else registers[address] & ~value
            )
        elif address == COMMAND:
            self._start(value)
        elif address not in (ERROR, VERSION):
            if address == TX_CONTROL and bool(value & 0x03) != (
                self._field_since is not None
            ):
                self._switch_field(on=bool(value & 0x03))
            registers[address] = value
            if (
                address == BIT_FRAMING
                and value & 0x80
                and registers[COMMAND] & 0x0F == TRANSCEIVE
            ):
                self._transmit()

    def _start(self, command: int) -> None:
        self._registers[COMMAND], self._outcome = command, None
        if command & 0x0F == SOFT_RESET:
            self.sag()
        elif command & 0x0F == CALC_CRC:
            self._registers[CRC_LOW], self._registers[CRC_HIGH] = crc_a(
                bytes(self._fifo)
            )
            self._registers[DIV_IRQ] |= 0x04
            self._fifo.clear()

    def _switch_field(self, on: bool) -> None:
        self._field_since = self._clock.monotonic() if on else None
        for tag in self._tags.values():
            tag.lose_power()

    def _transmit(self) -> None:
        registers, now = self._registers, self._clock.monotonic()
        length = max(0, 8 * len(self._fifo) - (-registers[BIT_FRAMING] & 0x07))
        frame = Bits(int.from_bytes(self._fifo, "little") & (1 << length) - 1, length)
        answers = self._answers(frame, now)
        sent_at = now + (length * 9 / 8 + 2) * BIT_TIME
        self._fifo.clear()
        registers[ERROR] = 0
        if answers:
            self._outcome = self._received(frame, answers, sent_at + FRAME_DELAY)
        elif registers[T_MODE] & 0x80:
            tick = (
                2 * ((registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]) + 1
            ) / CARRIER
            ticks = (registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]) + 1
            self._outcome = _Outcome(sent_at + tick * ticks, irqs=0x41)

    def _answers(self, frame: Bits, now: float) -> list[Bits]:
        powered = (
            self._field_since is not None and now - self._field_since >= TAG_STARTS_IN
        )
        luck = self._random.random()
        if not powered or not self._registers[TX_ASK] & 0x40 or luck < self.dropout / 2:
            return []
        answers = [answer for tag in self._tags.values() if (answer := tag.hear(frame))]
        if luck < self.dropout:
            return []
        if self._random.random() >= (self.noise if answers else self.noise / 10):
            return answers
        length = answers[0].length if answers else self._random.choice((16, 24, 40))
        flipped = self._random.choice(
            (1 << self._random.randrange(length), self._random.getrandbits(length))
        )
        # Parity is not modelled, so the chip flags none of this: the driver's own checks must.
        return [
            Bits(answer.value ^ flipped, length)
            for answer in answers or [Bits(0, length)]
        ]

    def _received(self, frame: Bits, answers: list[Bits], begins_at: float) -> _Outcome:
        align, length = self._registers[BIT_FRAMING] >> 4 & 0x07, answers[0].length
        value = differing = 0
        for answer in answers:
            value |= answer.value
            differing |= answer.value ^ answers[0].value
        first = (differing & -differing).bit_length()
        if differing and not self._registers[COLL] & 0x80:
            value &= (1 << first - 1) - 1
        is_anticollision = 16 <= frame.length < 56
        skipped = (
            frame.length - 16
            if self._collisions_from == "uid" and is_anticollision
            else align
        )
        return _Outcome(
            at=begins_at + (length * 9 / 8 + 2) * BIT_TIME,
            irqs=0x62 if differing else 0x60,
            data=(value << align).to_bytes((length + align + 7) // 8, "little"),
            errors=0x08 if differing else 0,
            last_bits=(length + align) % 8,
            collision=skipped + first if differing else None,
        )

    def _deliver(self, outcome: _Outcome) -> None:
        registers, self._outcome = self._registers, None
        self._fifo += outcome.data
        registers[COM_IRQ] |= outcome.irqs
        registers[ERROR] = outcome.errors
        registers[CONTROL] = 0x10 | outcome.last_bits
        position = (
            outcome.collision & 0x1F
            if outcome.collision and outcome.collision <= 32
            else 0x20
        )
        registers[COLL] = registers[COLL] & 0x80 | position
