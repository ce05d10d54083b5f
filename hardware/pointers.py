"""Touch screens and mice, read through evdev, because the Linux console reports neither to a program."""

import select
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

EV_SYN, EV_KEY, EV_REL, EV_ABS = 0, 1, 2, 3
BTN_LEFT, BTN_TOUCH = 0x110, 0x14A
INPUT_PROP_DIRECT = 1
#: Mouse counts from one side of the screen to the other, across and down.
TRAVEL = (1600, 1000)
LOOK_EVERY = 3.0


class Pointer:
    """One device's events, as a place from 0 to 1 on each axis. No I/O."""

    def __init__(self, ranges: dict[int, tuple[int, int]]) -> None:
        self._ranges = ranges
        self._place = [0.5, 0.5]
        self._pressed = self._moved = False

    def feed(
        self, kind: int, code: int, value: int
    ) -> tuple[float, float, bool] | None:
        """The place and whether it was clicked, once the kernel has ended a report."""
        if kind == EV_ABS and code in self._ranges:
            low, high = self._ranges[code]
            self._place[code] = (value - low) / max(1, high - low)
        elif kind == EV_REL and code < len(TRAVEL):
            self._place[code] = min(
                1.0, max(0.0, self._place[code] + value / TRAVEL[code])
            )
            self._moved = True
        elif kind == EV_KEY and code in (BTN_LEFT, BTN_TOUCH) and value == 1:
            self._pressed = True
        elif kind == EV_SYN and (self._pressed or self._moved):
            clicked, self._pressed, self._moved = self._pressed, False, False
            return self._place[0], self._place[1], clicked
        return None


def find_devices() -> list[Any]:
    """Keyboards are closed again unread."""
    try:
        from evdev import InputDevice, list_devices
    except ImportError:
        return []
    found = []
    for path in list_devices():
        with suppress(OSError):
            device = InputDevice(path)
            if (
                INPUT_PROP_DIRECT in device.input_props()
                or 0 in device.capabilities().get(EV_REL, ())
            ):
                found.append(device)
            else:
                device.close()
    return found


class Pointers:
    def __init__(
        self,
        on_point: Callable[[float, float, bool], None],
        find: Callable[[], list[Any]] = find_devices,
    ) -> None:
        self._on_point, self._find = on_point, find
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="pointers", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        while not self._closing.is_set():
            devices = self._find()
            with suppress(OSError):  # one was unplugged
                self._listen(devices)
            for device in devices:
                with suppress(OSError):
                    device.close()
            self._closing.wait(LOOK_EVERY)

    def _listen(self, devices: list[Any]) -> None:
        pointers = {}
        for device in devices:
            axes = device.capabilities().get(EV_ABS, ())
            pointers[device.fd] = Pointer(
                {code: (axis.min, axis.max) for code, axis in axes if code < 2}
            )
        while devices and not self._closing.is_set():
            for device in select.select(devices, [], [], 0.5)[0]:
                for event in device.read():
                    if report := pointers[device.fd].feed(
                        event.type, event.code, event.value
                    ):
                        self._on_point(*report)
