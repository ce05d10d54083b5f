"""The MFRC522's registers: its set-up, its field, and one exchange with the tags."""

from hardware.clock import Clock
from hardware.faults import DeviceFault, FaultKind
from hardware.readers.rc522.bus import Spi
from hardware.readers.rc522.selection import Garbled, RadioFrame, TagReply

COMMAND, COM_IRQ, ERROR, FIFO_DATA, FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
BIT_FRAMING, COLL, MODE, TX_CONTROL, TX_ASK = 0x0D, 0x0E, 0x11, 0x14, 0x15
T_MODE, T_PRESCALER, T_RELOAD_HIGH, T_RELOAD_LOW, VERSION = 0x2A, 0x2B, 0x2C, 0x2D, 0x37

IDLE, TRANSCEIVE, SOFT_RESET = 0x00, 0x0C, 0x0F
RX_IRQ, ERROR_IRQ, TIMER_IRQ, CLEAR_IRQS = 0x20, 0x02, 0x01, 0x7F
COLLISION, BROKEN_FRAME, OVERFLOW = 0x08, 0x03, 0x10
READ = FLUSH = START_SEND = TIMER_AUTO = 0x80
POSITION_UNKNOWN = 0x20
FIELD_ON, FIELD_OFF, ANTENNAS = 0x83, 0x80, 0x03
RF_CONFIG = 0x26
#: The receiver's gain in decibels, and its register value. The chip starts at 33.
GAINS = {18: 0x28, 23: 0x38, 33: 0x48, 38: 0x58, 43: 0x68, 48: 0x78}

_SETTINGS = {
    T_MODE: TIMER_AUTO,
    T_PRESCALER: 0xA9,  # 13.56 MHz / (2 * 169 + 1): a tick every 25 microseconds
    T_RELOAD_HIGH: 0,
    T_RELOAD_LOW: 31,  # 0.8 ms; a tag starts to answer within 0.1 ms
    TX_ASK: 0x40,  # 100 % modulation
    MODE: 0x3D,
    COLL: 0x00,  # bits after a collision read as zero
}
TIMER = 0.0008
BIT_TIME = 128 / 13.56e6
TURNAROUND = 0.0001
#: ISO 14443-3 gives a tag this long to forget without a field, and to start in one.
TAG_SETTLES = 0.0051
LOOK_AGAIN, MOST_LOOKS = 0.0003, 25
LONGEST_REPLY = 5
SET_UP_TRIES = 10


class Chip:
    """Speaks to the registers. What the frames mean is left to `selection`."""

    def __init__(
        self, spi: Spi, clock: Clock, wires: str, gain: int | None = None
    ) -> None:
        self._spi = spi
        self._wires = wires
        self._clock = clock
        self._settings = dict(_SETTINGS)
        if gain is not None:
            self._settings[RF_CONFIG] = GAINS[gain]
        self._needs_clearing = True

    def set_up(self) -> None:
        self._write(COMMAND, SOFT_RESET)
        # The oscillator takes a moment, and writes are lost until it runs.
        for _ in range(SET_UP_TRIES):
            self._clock.sleep(TAG_SETTLES)
            for register, value in self._settings.items():
                self._write(register, value)
            self._write(TX_CONTROL, FIELD_ON)
            if self.is_set_up():
                self._needs_clearing = True
                self._clock.sleep(TAG_SETTLES)
                return
        cause = "The RC522 does not keep its settings, so MOSI or 3.3V may be loose."
        if self._read(VERSION) in (0x00, 0xFF):  # clones report all sorts, and work
            cause = "No RC522 answers on SPI."
        remedy = f"Check its wires to these header pins: {self._wires}."
        raise DeviceFault(cause, remedy, FaultKind.MISWIRED, self._wires)

    def is_set_up(self) -> bool:
        """A sag in the supply resets the chip: it still answers, with its field off."""
        return (
            self._read(TX_CONTROL) & ANTENNAS == ANTENNAS
            and self._read(T_PRESCALER) == _SETTINGS[T_PRESCALER]
        )

    def cycle_field(self) -> None:
        """Make every tag forget that it was halted."""
        for state in (FIELD_OFF, FIELD_ON):
            self._write(TX_CONTROL, state)
            self._clock.sleep(TAG_SETTLES)

    def exchange(self, frame: RadioFrame, lingering: float = 0.0) -> TagReply | None:
        """None for silence. The reply is left to wait for `lingering` seconds."""
        self._send(frame)
        self._needs_clearing = True
        if self._wait(frame, lingering) & (RX_IRQ | ERROR_IRQ):
            return self._receive()
        self._needs_clearing = False
        return None

    def _send(self, frame: RadioFrame) -> None:
        # After a silence the FIFO is empty and only the timer's flag is set, which
        # does no harm to a frame that is given the timer's whole time anyway. An idle
        # poll is then four transfers.
        if self._needs_clearing or frame.reply_bytes:
            self._write(COMMAND, IDLE)
            self._write(COM_IRQ, CLEAR_IRQS)
            self._write(FIFO_LEVEL, FLUSH)
        self._write(FIFO_DATA, *frame.data)
        self._write(COMMAND, TRANSCEIVE)
        self._write(BIT_FRAMING, START_SEND | frame.align << 4 | frame.last_bits)

    def _wait(self, frame: RadioFrame, lingering: float) -> int:
        """Sleep for as long as the exchange takes, so one look is mostly enough."""
        sending = (9 * len(frame.data) + 2) * BIT_TIME
        listening = TIMER
        if frame.reply_bytes:
            listening = TURNAROUND + 9 * frame.reply_bytes * BIT_TIME
        self._clock.sleep(sending + listening + lingering)
        for _ in range(MOST_LOOKS):
            if (irqs := self._read(COM_IRQ)) & (RX_IRQ | TIMER_IRQ):
                return irqs
            self._clock.sleep(LOOK_AGAIN)
        raise Garbled

    def _receive(self) -> TagReply:
        errors, length = self._read(ERROR), self._read(FIFO_LEVEL) & 0x7F
        collided = errors & COLLISION
        is_broken = errors & BROKEN_FRAME and not collided  # which breaks parity too
        if is_broken or errors & OVERFLOW or length > LONGEST_REPLY:
            raise Garbled
        data = bytes(self._read(FIFO_DATA) for _ in range(length))
        return TagReply(data, self._collision_position() if collided else None)

    def _collision_position(self) -> int:
        position = self._read(COLL)
        if position & POSITION_UNKNOWN:
            return 0
        return position & 0x1F or 32

    def _read(self, register: int) -> int:
        _, value = self._spi.xfer2([READ | register << 1, 0])
        return value

    def _write(self, register: int, *values: int) -> None:
        self._spi.xfer2([register << 1, *values])
