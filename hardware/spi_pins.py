"""Where each SPI bus is on the 40-pin header, by Raspberry Pi's own documentation."""

from dataclasses import dataclass

#: The place on the header of GPIO0, GPIO1 and so on.
HEADER_PLACES = (
    *(27, 28, 3, 5, 7, 29, 31, 26, 24, 21, 19, 23, 32, 33),
    *(8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13),
)
RC522_RESET_PIN = 25


@dataclass(frozen=True)
class SpiBus:
    """GPIO numbers."""

    mosi: int
    miso: int
    clock: int
    selects: tuple[int, ...]

    def uses(self) -> dict[int, str]:
        selects = {pin: f"CE{device}" for device, pin in enumerate(self.selects)}
        return {self.mosi: "MOSI", self.miso: "MISO", self.clock: "SCLK", **selects}


#: Buses 3 to 6 are those of a Pi 4.
BUSES = {
    0: SpiBus(mosi=10, miso=9, clock=11, selects=(8, 7)),
    1: SpiBus(mosi=20, miso=19, clock=21, selects=(18, 17, 16)),
    3: SpiBus(mosi=2, miso=1, clock=3, selects=(0, 24)),
    4: SpiBus(mosi=6, miso=5, clock=7, selects=(4, 25)),
    5: SpiBus(mosi=14, miso=13, clock=15, selects=(12, 26)),
    6: SpiBus(mosi=20, miso=19, clock=21, selects=(18, 27)),
}


def rc522_wires(bus: int, device: int) -> str:
    """The module's labels, each with its place on the header, where that is known."""
    pins = BUSES.get(bus)
    if pins is None or device >= len(pins.selects):
        return "SDA, SCK, MOSI, MISO, RST, 3.3V, GND"
    wires = {
        "SDA": pins.selects[device],
        "SCK": pins.clock,
        "MOSI": pins.mosi,
        "MISO": pins.miso,
        "RST": RC522_RESET_PIN,
    }
    signals = ", ".join(f"{label} {HEADER_PLACES[pin]}" for label, pin in wires.items())
    return f"{signals}, 3.3V 1, GND 6"


def switching_on(bus: int, device: int) -> str:
    """The command for that. raspi-config knows only bus 0."""
    if bus == 0:
        return "sudo raspi-config nonint do_spi 0"
    overlay = f"dtoverlay=spi{bus}-{device + 1}cs"
    return f"echo {overlay} | sudo tee -a /boot/firmware/config.txt"
