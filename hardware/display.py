"""The connected display's size, and how far the picture is turned on it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from hardware.board import read_system_file

QUARTER_TURN, HALF_TURN, FULL_TURN = 90, 180, 360
FULL_HD = (1920, 1080)


@dataclass(frozen=True)
class Display:
    """A panel, in its own pixels. Turns are in degrees anticlockwise, as in Linux."""

    #: The kernel's name for the connector, such as DSI-1.
    name: str
    width: int
    height: int
    #: The graphics device that drives it. A Pi 5 has one for HDMI, and one for DSI.
    card: Path
    #: What the kernel was told, and so how the text console stands.
    kernel_turn: int | None = None
    #: The names of other displays that are connected to that device.
    neighbours: tuple[str, ...] = ()
    #: A Pi 3 or 4 makes a half turn itself, and goes on doing so under cage.
    is_turned_in_hardware: bool = False
    offers_full_hd: bool = False

    @property
    def turn(self) -> int:
        """An upright panel, such as Touch Display 2, is laid on its side."""
        if self.kernel_turn is not None:
            return self.kernel_turn
        return QUARTER_TURN if self.height > self.width else 0

    @property
    def turn_in_software(self) -> int:
        """What is left for cage to do. Touches need the whole `turn`."""
        return 0 if self.is_turned_in_hardware else self.turn

    def at_full_hd(self) -> "Display":
        """4K is slow to draw without a GPU. At half its size it is still sharp."""
        width, height = FULL_HD
        if self.offers_full_hd and self.height >= 2 * height:
            return replace(self, width=width, height=height)
        return self

    @property
    def picture_size(self) -> tuple[int, int]:
        if self.turn % HALF_TURN:
            return self.height, self.width
        return self.width, self.height


def find_display(root: Path = Path("/")) -> Display | None:
    """Of several, the smallest: what fits on that fits on the others."""
    connectors = sorted(root.glob("sys/class/drm/card*-*"))
    found = [display for each in connectors if (display := _display_on(each, root))]
    if not found:
        return None
    chosen = min(found, key=lambda display: display.width * display.height)
    found.remove(chosen)
    neighbours = tuple(other.name for other in found if other.card == chosen.card)
    return replace(chosen, neighbours=neighbours)


def _display_on(connector: Path, root: Path) -> Display | None:
    modes = read_system_file(connector / "modes").split()
    # The display's own choice comes first.
    size = re.match(r"(\d+)x(\d+)", modes[0]) if modes else None
    if read_system_file(connector / "status") != "connected" or size is None:
        return None
    card, _, name = connector.name.partition("-")
    asked, by_the_console = _asked_turn(name, root), _console_turn(root)
    return Display(
        name,
        int(size[1]),
        int(size[2]),
        root / "dev/dri" / card,
        kernel_turn=by_the_console if asked is None else asked,
        # Linux has the console turn its letters only if the hardware cannot.
        is_turned_in_hardware=asked == HALF_TURN and by_the_console is None,
        offers_full_hd="{}x{}".format(*FULL_HD) in modes,
    )


def _asked_turn(connector: str, root: Path) -> int | None:
    for word in read_system_file(root / "proc/cmdline").split():
        asked = re.fullmatch(r"video=(?:([\w-]+):)?.*\brotate=(0|90|180|270)\b.*", word)
        if asked and asked[1] in (None, connector):
            return int(asked[2])
    return None


def _console_turn(root: Path) -> int | None:
    quarters_clockwise = read_system_file(root / "sys/class/graphics/fbcon/rotate")
    if quarters_clockwise in ("1", "2", "3"):
        return FULL_TURN - QUARTER_TURN * int(quarters_clockwise)
    return None
