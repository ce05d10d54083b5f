"""Finds the GPIO chip behind the 40-pin header."""

import os
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

#: On a Pi 5 its number has been 4, 0 and 15, depending on the kernel.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEVICES = Path("/dev")

_choosing = threading.Lock()


def header_pins() -> Any:
    """The one gpiozero pin factory of this process, or `BadPinFactory`."""
    from gpiozero import Device

    # gpiozero warns of each back end that it tries.
    with _choosing, warnings.catch_warnings(action="ignore"):
        chosen = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio")
        if Device.pin_factory is None and chosen.lower() == "lgpio":
            # With no lgpio, or on another board, the choice is left to gpiozero.
            with suppress(Exception):
                Device.pin_factory = _lgpio_on_the_header()
        Device.ensure_pin_factory()
        return Device.pin_factory


def _lgpio_on_the_header() -> Any:
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin

    chip = _header_chip(lgpio)
    if chip is None:
        return None

    class HeaderFactory(LGPIOFactory):  # type: ignore[misc]
        def __init__(self) -> None:
            # gpiozero 2.0.1 takes a chip number and ignores it, so go round its own.
            super(LGPIOFactory, self).__init__()
            self._handle = lgpio.gpiochip_open(chip)
            self._chip = chip
            self.pin_class = LGPIOPin

    return HeaderFactory()


def _header_chip(lgpio: Any) -> int | None:
    for path in sorted(DEVICES.glob("gpiochip[0-9]*")):
        with suppress(lgpio.error, ValueError):
            number = int(path.name.removeprefix("gpiochip"))
            handle = lgpio.gpiochip_open(number)
            try:
                _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label in HEADER_LABELS:
                return number
    return None
