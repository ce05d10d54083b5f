"""USB readers that act as keyboards: ten decimal digits, then Enter."""

import errno
import select
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from hardware.faults import DeviceFault
from hardware.readers.reader import Reader

EV_KEY, PRESSED = 1, 1
#: Linux key codes, which do not depend on the keyboard layout: the top row, then the keypad.
DIGITS = dict(
    zip(
        (*range(2, 12), 79, 80, 81, 75, 76, 77, 71, 72, 73, 82),
        "1234567890" * 2,
        strict=True,
    )
)
ENTER = (28, 96)
SHIFT_AND_LOCKS = (42, 54, 58, 69)
UID_DIGITS = 10
#: A reader types far faster, so digits this old belong to a number that was cut off.
LONGEST_GAP = 0.3
_FIND_IT = "Take the name that ends in -event-kbd from: ls /dev/input/by-id/"


class KeyParser:
    def __init__(self) -> None:
        self._digits = ""
        self._last_press = 0.0

    def press(self, code: int, seconds: float) -> str | None:
        """The UID that this key completes: the typed number as four bytes, highest first."""
        if code in SHIFT_AND_LOCKS:
            return None
        digits = self._digits if abs(seconds - self._last_press) <= LONGEST_GAP else ""
        self._last_press = seconds
        self._digits = (
            (digits + DIGITS[code])[: UID_DIGITS + 1] if code in DIGITS else ""
        )
        if code in ENTER and len(digits) == UID_DIGITS and int(digits) < 2**32:
            return f"{int(digits):08X}"
        return None


def open_device(path: str) -> Any:
    try:
        from evdev import InputDevice
    except ImportError:
        remedy = "On the Pi, in the project's folder: pip install '.[pi]'"
        raise DeviceFault(
            "A USB reader needs Linux and the evdev package.", remedy
        ) from None
    return InputDevice(path)


class Usb(Reader):
    gone_after = 0.4
    settles_in = 0.1

    def __init__(
        self, name: str, path: str, opener: Callable[[str], Any] = open_device
    ) -> None:
        self.name = name
        self._path, self._opener = path, opener
        self._device: Any = None

    def open(self) -> None:
        try:
            self._device = self._opener(self._path)
            if not set(DIGITS) & set(self._device.capabilities().get(EV_KEY, ())):
                raise DeviceFault(
                    f"{self._path} has no digit keys. One reader can show up twice.",
                    _FIND_IT,
                )
            self._device.grab()  # or its digits would land in a shell, or in the dashboard
        except OSError as error:
            raise self._open_fault(error) from None
        self._parser = KeyParser()

    def listen(self) -> Collection[str]:
        try:
            events = (
                list(self._device.read())
                if select.select([self._device], [], [], 0.05)[0]
                else []
            )
        except BlockingIOError:
            return ()
        except OSError:
            raise DeviceFault(
                f"The reader on {self._path} is gone.", "Plug it in again."
            ) from None
        presses = [
            event for event in events if event.type == EV_KEY and event.value == PRESSED
        ]
        return [
            uid
            for event in presses
            if (uid := self._parser.press(event.code, event.timestamp()))
        ]

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(OSError):
                device.close()

    def _open_fault(self, error: OSError) -> DeviceFault:
        if error.errno in (errno.EACCES, errno.EPERM):
            remedy = "Run: sudo usermod -aG input $USER, then log in again."
            return DeviceFault(f"This user may not open {self._path}.", remedy)
        if error.errno == errno.EBUSY:
            remedy = f"Stop it first; to see which, run: sudo fuser -v {self._path}"
            return DeviceFault(f"Another program has grabbed {self._path}.", remedy)
        return DeviceFault(
            f"There is no input device at {self._path}.",
            f"Plug the reader in. {_FIND_IT}",
        )
