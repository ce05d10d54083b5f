"""The thin shell around a serial port, and the reader for devices that only send."""

import errno
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

import serial

from hardware.faults import DeviceFault, FaultKind
from hardware.readers.reader import Heard, Reader

READ_WAIT = 0.02
MOST_AT_ONCE = 4096


class Port:
    """A serial port whose every failure is a `DeviceFault`."""

    def __init__(self, path: str, baud: int) -> None:
        self.path = path
        self._serial = serial.Serial(
            baudrate=baud, timeout=READ_WAIT, write_timeout=0.5, exclusive=True
        )

    def open(self) -> None:
        self._serial.port = self.path
        try:
            self._serial.open()
        except OSError as error:
            raise self._open_fault(error.errno) from None
        except ValueError:
            raise DeviceFault(
                f"{self.path} cannot run at {self._serial.baudrate} baud.",
                "Use a usual speed, such as 9600 or 115200.",
            ) from None

    def read(self) -> bytes:
        """Whatever has come, after waiting a moment for the first byte."""
        with self._in_use():
            return self._serial.read(min(max(1, self._serial.in_waiting), MOST_AT_ONCE))

    def write(self, data: bytes) -> None:
        with self._in_use():
            self._serial.write(data)

    def close(self) -> None:
        with suppress(OSError):
            self._serial.close()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            raise DeviceFault(
                f"The reader on {self.path} is gone.",
                "Plug it in again.",
                FaultKind.UNPLUGGED,
            ) from None

    def _open_fault(self, code: int | None) -> DeviceFault:
        if code == errno.ENOENT:
            remedy = (
                "Plug the reader in, and take its name from: ls /dev/serial/by-id/. "
                "For the header's UART run: sudo raspi-config nonint do_serial_hw 0"
            )
            return DeviceFault(
                f"There is no serial port {self.path}.", remedy, FaultKind.UNPLUGGED
            )
        if code in (errno.EACCES, errno.EPERM):
            remedy = "Run: sudo usermod -aG dialout $USER, then log in again."
            return DeviceFault(
                f"This user may not open {self.path}.", remedy, FaultKind.FORBIDDEN
            )
        if code in (errno.EAGAIN, errno.EBUSY):
            remedy = f"Stop it first; to see which, run: sudo fuser -v {self.path}"
            return DeviceFault(
                f"Another program is using {self.path}.", remedy, FaultKind.BUSY
            )
        return DeviceFault(
            f"{self.path} is not a serial port.",
            "Take its name from: ls /dev/serial/by-id/",
        )


class Parser(Protocol):
    """Makes sense of a serial device's bytes."""

    def feed(self, data: bytes) -> list[Heard]:
        """What these bytes complete."""

    def silence(self, seconds: float) -> list[Heard]:
        """What it means that nothing has come for this long."""


class StreamReader(Reader):
    """A device that only ever sends. Its parser makes sense of the bytes."""

    gone_after = 0.4
    settles_in = 0.2

    def __init__(
        self, name: str, path: str, make_parser: Callable[[], Parser], baud: int
    ) -> None:
        self.name = name
        self._port = Port(path, baud)
        self._make_parser = make_parser

    def open(self) -> None:
        self._port.open()
        self._parser = self._make_parser()
        self._heard_at = time.monotonic()

    def listen(self) -> Collection[Heard]:
        began = time.monotonic()
        if data := self._port.read():
            self._heard_at = time.monotonic()
            return self._parser.feed(data)
        return self._parser.silence(began - self._heard_at)

    def close(self) -> None:
        self._port.close()
