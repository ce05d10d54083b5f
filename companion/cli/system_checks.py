"""`doctor`'s checks of a Pi's display and Wi-Fi. Elsewhere they find nothing."""

from collections.abc import Iterator
from pathlib import Path

from companion.cli.finding import Finding
from hardware import board
from hardware.display import Display, find_display

WIFI_IS_OFF = "This Pi was never given a Wi-Fi country, so its radio is off."
SET_A_COUNTRY = (
    "Run this, with your country's two letters in place of DE: "
    "sudo raspi-config nonint do_wifi_country DE"
)


def examine_system(root: Path) -> Iterator[Finding]:
    if not board.model(root):
        return
    if board.lacks_wifi_country(root):
        yield Finding("note", "Wi-Fi", WIFI_IS_OFF, SET_A_COUNTRY)
    if display := find_display(root):
        yield _display(display)
        if display.turn and board.turns_touches_itself(root):
            yield Finding(
                "FAULT",
                "Touch",
                "It is turned twice: with the picture, and by config.txt.",
                "Take swapxy, invx and invy out of /boot/firmware/config.txt.",
            )


def _display(display: Display) -> Finding:
    text = f"{display.name}, {display.width}x{display.height}"
    if display.turn:
        turner = "the Pi's hardware" if display.is_turned_in_hardware else "the kiosk"
        text += f", turned by {display.turn} degrees by {turner}"
    if display.at_full_hd() == display:
        return Finding("ok", "Display", f"{text}.")
    remedy = "On Trixie the kiosk uses 1920x1080. Bookworm's cannot, and may be slow."
    return Finding("note", "Display", f"{text}.", remedy)
