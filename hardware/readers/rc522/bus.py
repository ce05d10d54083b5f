"""Opens the SPI device: through `mfrc522` where that can start, else `spidev`."""

import errno
import logging
import warnings
from functools import cache
from typing import Protocol

from hardware.faults import DeviceFault, FaultKind
from hardware.header import header_pins
from hardware.spi_pins import RC522_RESET_PIN, switching_on

SPEED = 1_000_000
BCM_NUMBERS = 11


class Spi(Protocol):
    """As much of `spidev.SpiDev` as the driver uses."""

    def xfer2(self, data: list[int], /) -> list[int]: ...

    def close(self) -> None: ...


def open_spi(bus: int, device: int) -> Spi:
    try:
        return _through_mfrc522(bus, device)
    except Exception:
        # It may be missing, and its RPi.GPIO fails in several ways off a Pi and on a
        # Pi 5. If the device itself is at fault, spidev will say so.
        return _through_spidev(bus, device)


def _through_mfrc522(bus: int, device: int) -> Spi:
    from mfrc522 import MFRC522

    try:
        # It warns "channel already in use" on every reopening.
        with warnings.catch_warnings(action="ignore"):
            chip = MFRC522(
                bus, device, SPEED, pin_mode=BCM_NUMBERS, pin_rst=RC522_RESET_PIN
            )
    finally:
        logging.getLogger("mfrc522Logger").handlers.clear()  # it adds one each time
    # Only its SPI handle is kept: its own close would also release the panel's pins.
    spi: Spi = chip.spi
    return spi


def _through_spidev(bus: int, device: int) -> Spi:
    try:
        import spidev
    except ImportError:
        raise DeviceFault(
            "The RC522 needs the spidev package, which is not installed.",
            "On a Pi run: sudo apt install python3-spidev, "
            "and make the venv with --system-site-packages.",
            FaultKind.NOT_SET_UP,
            "sudo apt install python3-spidev",
        ) from None
    handle = spidev.SpiDev()
    try:
        handle.open(bus, device)
        handle.max_speed_hz = SPEED
    except OSError as error:
        raise _spi_fault(bus, device, error) from None
    _hold_out_of_reset()
    spi: Spi = handle
    return spi


@cache
def _hold_out_of_reset() -> object:
    """Cached, so that the pin stays high.

    Most modules pull it up themselves, so failing is no fault.
    """
    try:
        from gpiozero import OutputDevice

        pins = header_pins()
        return OutputDevice(RC522_RESET_PIN, initial_value=True, pin_factory=pins)
    except Exception:
        return None


def _spi_fault(bus: int, device: int, error: OSError) -> DeviceFault:
    path, switch_on = f"/dev/spidev{bus}.{device}", switching_on(bus, device)
    if error.errno in (errno.EACCES, errno.EPERM):
        return DeviceFault(
            f"This user may not open {path}.",
            "Run: sudo usermod -aG spi $USER, then log in again.",
            FaultKind.FORBIDDEN,
        )
    if error.errno == errno.ENOENT:
        return DeviceFault(
            f"SPI is off: there is no {path}.",
            f"Run: {switch_on}, then reboot.",
            FaultKind.NOT_SET_UP,
            f"{switch_on} && sudo reboot",
        )
    return DeviceFault(
        f"Cannot open {path}: {error.strerror}.", "Check that SPI is on, then reboot."
    )
