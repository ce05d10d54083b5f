"""An MFRC522 with tags in its field. Register names are the data sheet's."""

import random
import threading
import time
from dataclasses import dataclass, replace
from typing import Literal, Self

from hardware.clock import Clock
from hardware.simulated.tag import Bits, SimulatedTag, crc_a

COMMAND, COM_IEN, COM_IRQ, DIV_IRQ, ERROR = 0x01, 0x02, 0x04, 0x05, 0x06
FIFO_DATA, FIFO_LEVEL, CONTROL, BIT_FRAMING, COLL = 0x09, 0x0A, 0x0C, 0x0D, 0x0E
MODE, TX_CONTROL, TX_ASK = 0x11, 0x14, 0x15
CRC_HIGH, CRC_LOW, RF_CONFIG, VERSION = 0x21, 0x22, 0x26, 0x37
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW = 0x2A, 0x2B, 0x2C, 0x2D
CALC_CRC, TRANSCEIVE, SOFT_RESET = 0x03, 0x0C, 0x0F
RESET_VALUES = {
    COMMAND: 0x20,
    COM_IEN: 0x80,
    COM_IRQ: 0x14,
    CONTROL: 0x10,
    COLL: 0xA0,
    MODE: 0x3F,
    TX_CONTROL: 0x80,
    RF_CONFIG: 0x48,
}
TX_IRQ, RX_IRQ, ERROR_IRQ, TIMER_IRQ, CRC_IRQ = 0x40, 0x20, 0x02, 0x01, 0x04
READ = SET_BITS = FLUSH = START_SEND = TIMER_AUTO = KEEP_AFTER_COLLISION = 0x80
ANTENNAS, FULL_MODULATION, COLLISION, POSITION_UNKNOWN = 0x03, 0x40, 0x08, 0x20
#: Decibels, by the three bits of RxGain.
RX_GAINS = (18, 23, 18, 23, 33, 38, 43, 48)
CARRIER = 13.56e6
BIT_TIME = 128 / CARRIER
FRAME_DELAY = 1236 / CARRIER
TAG_STARTS_IN = 0.005
FIFO_SIZE = 64


@dataclass(frozen=True)
class _Outcome:
    """How an exchange will end, and when."""

    at: float
    irqs: int
    data: bytes = b""
    errors: int = 0
    last_bits: int = 0
    collision: int | None = None


class SimulatedRc522:
    """Stands where a `spidev.SpiDev` would. Exchanges take their time on the air."""

    def __init__(
        self,
        clock: Clock = time,
        version: int = 0x92,
        collisions_from: Literal["uid", "first byte"] = "uid",
        seed: int = 0,
    ) -> None:
        #: The share of exchanges in which the command or its answer is lost.
        self.dropout = 0.0
        #: The share of answers with flipped bits.
        #: A tenth as many silences turn into a stray frame.
        self.noise = 0.0
        #: The gain in decibels below which no answer is heard, as under a thick mat.
        self.needs_gain = 0
        self.transfers = 0
        self._clock = clock
        self._version = version
        self._collisions_from = collisions_from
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
        """A dip in the supply: every register is reset, and the field is off."""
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
            if data[0] & READ:
                return [0, *[self._read(byte >> 1 & 0x3F) for byte in data[:-1]]]
            for value in data[1:]:
                self._write(data[0] >> 1, value & 0xFF)
            return [0] * len(data)

    def _read(self, address: int) -> int:
        if address == FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if address == FIFO_LEVEL:
            return len(self._fifo)
        return self._registers[address]

    def _write(self, address: int, value: int) -> None:
        registers = self._registers
        if address == FIFO_DATA:
            if len(self._fifo) < FIFO_SIZE:
                self._fifo.append(value)
        elif address == FIFO_LEVEL:
            if value & FLUSH:
                self._fifo.clear()
        elif address in (COM_IRQ, DIV_IRQ):
            if value & SET_BITS:
                registers[address] |= value & ~SET_BITS
            else:
                registers[address] &= ~value
        elif address == COMMAND:
            self._start(value)
        elif address not in (ERROR, VERSION):
            registers[address] = value
            self._follow(address, value)

    def _follow(self, address: int, value: int) -> None:
        """Do what a newly written setting asks for."""
        if address == TX_CONTROL:
            on, was_on = bool(value & ANTENNAS), self._field_since is not None
            if on != was_on:
                self._switch_field(on)
        elif address == BIT_FRAMING and value & START_SEND:
            command = self._registers[COMMAND] & 0x0F
            if command == TRANSCEIVE:
                self._transmit()

    def _start(self, command: int) -> None:
        self._registers[COMMAND], self._outcome = command, None
        if command & 0x0F == SOFT_RESET:
            self.sag()
        elif command & 0x0F == CALC_CRC:
            crc = crc_a(bytes(self._fifo))
            self._registers[CRC_LOW], self._registers[CRC_HIGH] = crc
            self._registers[DIV_IRQ] |= CRC_IRQ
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
        elif registers[T_MODE] & TIMER_AUTO:
            prescaler = (registers[T_MODE] & 0x0F) << 8 | registers[T_PRESCALER]
            tick = (2 * prescaler + 1) / CARRIER
            ticks = (registers[T_RELOAD_HIGH] << 8 | registers[T_RELOAD_LOW]) + 1
            self._outcome = _Outcome(sent_at + tick * ticks, irqs=TX_IRQ | TIMER_IRQ)

    def _answers(self, frame: Bits, now: float) -> list[Bits]:
        luck = self._random.random()
        if not self._reaches_tags(now) or luck < self.dropout / 2:
            return []
        answers = [answer for tag in self._tags.values() if (answer := tag.hear(frame))]
        gain = RX_GAINS[self._registers[RF_CONFIG] >> 4 & 0x07]
        if luck < self.dropout or gain < self.needs_gain:
            return []
        if self._random.random() < (self.noise if answers else self.noise / 10):
            return self._corrupted(answers)
        return answers

    def _reaches_tags(self, now: float) -> bool:
        if self._field_since is None or now - self._field_since < TAG_STARTS_IN:
            return False
        return bool(self._registers[TX_ASK] & FULL_MODULATION)

    def _corrupted(self, answers: list[Bits]) -> list[Bits]:
        """Parity is not modelled, so only the driver's own checks can catch this."""
        answers = answers or [Bits(0, self._random.choice((16, 24, 40)))]
        length = answers[0].length
        one_bit = 1 << self._random.randrange(length)
        flipped = self._random.choice((one_bit, self._random.getrandbits(length)))
        return [Bits(answer.value ^ flipped, length) for answer in answers]

    def _received(self, frame: Bits, answers: list[Bits], begins_at: float) -> _Outcome:
        align, length = self._registers[BIT_FRAMING] >> 4 & 0x07, answers[0].length
        value = differing = 0
        for answer in answers:
            value |= answer.value
            differing |= answer.value ^ answers[0].value
        first = (differing & -differing).bit_length()
        if differing and not self._registers[COLL] & KEEP_AFTER_COLLISION:
            value &= (1 << first - 1) - 1
        outcome = _Outcome(
            at=begins_at + (length * 9 / 8 + 2) * BIT_TIME,
            irqs=TX_IRQ | RX_IRQ,
            data=(value << align).to_bytes((length + align + 7) // 8, "little"),
            last_bits=(length + align) % 8,
        )
        if not differing:
            return outcome
        return replace(
            outcome,
            irqs=outcome.irqs | ERROR_IRQ,
            errors=COLLISION,
            collision=self._bits_before_answer(frame, align) + first,
        )

    def _bits_before_answer(self, frame: Bits, align: int) -> int:
        is_anticollision = 16 <= frame.length < 56
        if self._collisions_from == "uid" and is_anticollision:
            return frame.length - 16
        return align

    def _deliver(self, outcome: _Outcome) -> None:
        registers, self._outcome = self._registers, None
        self._fifo += outcome.data
        registers[COM_IRQ] |= outcome.irqs
        registers[ERROR] = outcome.errors
        registers[CONTROL] = 0x10 | outcome.last_bits
        position = POSITION_UNKNOWN
        if outcome.collision and outcome.collision <= 32:
            position = outcome.collision & 0x1F
        registers[COLL] = registers[COLL] & KEEP_AFTER_COLLISION | position
