"""USB readers that act as keyboards: they type a number, then Enter."""

import errno
import select
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from hardware.faults import DeviceFault, FaultKind
from hardware.readers.keys import DIGITS, KeyParser
from hardware.readers.reader import Heard, Reader

EV_KEY, PRESSED = 1, 1
READ_WAIT = 0.05
_FIND_IT = "Take the name that ends in -event-kbd from: ls /dev/input/by-id/"


def open_device(path: str) -> Any:
    try:
        from evdev import InputDevice
    except ImportError:
        raise DeviceFault(
            "A USB reader needs Linux and the evdev package.",
            "On a Pi run: sudo apt install python3-evdev, "
            "and make the venv with --system-site-packages.",
            FaultKind.NOT_SET_UP,
            "sudo apt install python3-evdev",
        ) from None
    return InputDevice(path)


class Usb(Reader):
    """Holds the device for itself, or its digits would land in the dashboard."""

    gone_after = 0.4
    settles_in = 0.1

    def __init__(
        self, name: str, path: str, opener: Callable[[str], Any] = open_device
    ) -> None:
        self.name = name
        self._path = path
        self._opener = opener
        self._device: Any = None

    def open(self) -> None:
        try:
            self._device = self._opener(self._path)
            if not set(DIGITS) & set(self._device.capabilities().get(EV_KEY, ())):
                raise DeviceFault(
                    f"{self._path} has no digit keys. One reader can show up twice.",
                    _FIND_IT,
                )
            self._device.grab()
        except OSError as error:
            raise self._open_fault(error) from None
        self._parser = KeyParser()

    def listen(self) -> Collection[Heard]:
        began = time.time()  # the clock that stamps the kernel's events
        events = self._read_events()
        heard = [
            self._parser.press(event.code, event.timestamp())
            for event in events
            if event.type == EV_KEY and event.value == PRESSED
        ]
        if not events:
            heard.append(self._parser.silence(began))
        return [each for each in heard if each]

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(OSError):
                device.close()

    def _read_events(self) -> list[Any]:
        try:
            readable, _, _ = select.select([self._device], [], [], READ_WAIT)
            return list(self._device.read()) if readable else []
        except BlockingIOError:
            return []
        except OSError:
            raise DeviceFault(
                f"The reader on {self._path} is gone.",
                "Plug it in again.",
                FaultKind.UNPLUGGED,
            ) from None

    def _open_fault(self, error: OSError) -> DeviceFault:
        if error.errno in (errno.EACCES, errno.EPERM):
            remedy = "Run: sudo usermod -aG input $USER, then log in again."
            return DeviceFault(
                f"This user may not open {self._path}.", remedy, FaultKind.FORBIDDEN
            )
        if error.errno == errno.EBUSY:
            remedy = f"Stop it first; to see which, run: sudo fuser -v {self._path}"
            return DeviceFault(
                f"Another program has grabbed {self._path}.", remedy, FaultKind.BUSY
            )
        return DeviceFault(
            f"There is no input device at {self._path}.",
            f"Plug the reader in. {_FIND_IT}",
            FaultKind.UNPLUGGED,
        )
