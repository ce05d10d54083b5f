"""Which part of the panel is on which pin, and which pins are not free."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from hardware.faults import DeviceFault, FaultKind
from hardware.spi_pins import BUSES, RC522_RESET_PIN

HEADER_PINS = range(28)
_ALWAYS_TAKEN = {
    0: "the HAT identity bus (ID_SD)",
    1: "the HAT identity bus (ID_SC)",
    7: "SPI (CE1)",
    8: "SPI (CE0)",
    9: "SPI (MISO)",
    10: "SPI (MOSI)",
    11: "SPI (SCLK)",
    14: "the UART (TX)",
    15: "the UART (RX)",
}


@dataclass(frozen=True)
class Wiring:
    """GPIO numbers, by the name of each button and light."""

    buttons: Mapping[str, int] = field(default_factory=dict)
    lights: Mapping[str, int] = field(default_factory=dict)
    buzzer: int | None = None

    def parts(self) -> dict[str, int]:
        parts = {f"the {name} button": pin for name, pin in self.buttons.items()}
        parts |= {f"the {name} light": pin for name, pin in self.lights.items()}
        if self.buzzer is not None:
            parts["the buzzer"] = self.buzzer
        return parts

    def check(self, readers: Iterable[str]) -> None:
        """Raise `DeviceFault` for a pin that is off the header, or has another use."""
        taken, parts = _pins_taken_with(readers), self.parts()
        free = sorted(set(HEADER_PINS).difference(taken, parts.values()))
        choice = ", ".join(f"GPIO{pin}" for pin in free) or "none is left"
        remedy = f"In settings.toml, move it to a free pin: {choice}."
        for part, pin in parts.items():
            setting = f"GPIO{pin}, set for {part},"
            if pin not in HEADER_PINS:
                raise DeviceFault(
                    f"{setting} is not on the header.",
                    remedy,
                    FaultKind.PIN_NOT_FREE,
                    f"GPIO{pin}",
                )
            if pin in taken:
                raise DeviceFault(
                    f"{setting} is already used by {taken[pin]}.",
                    remedy,
                    FaultKind.PIN_NOT_FREE,
                    f"GPIO{pin}",
                )
            taken[pin] = part


def _pins_taken_with(readers: Iterable[str]) -> dict[int, str]:
    taken = dict(_ALWAYS_TAKEN)
    for reader in map(str.lower, readers):
        if reader.startswith("rc522"):
            taken[RC522_RESET_PIN] = "the RC522's reset line"
        named = re.match(r"rc522:0?([1-9])\.", reader)
        if named and (bus := BUSES.get(int(named[1]))):
            for pin, line in bus.uses().items():
                taken[pin] = f"SPI bus {named[1]} ({line})"
    return taken
