"""The connected display's size, and how far the picture is turned on it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

QUARTER_TURN, FULL_TURN = 90, 360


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

    @property
    def turn(self) -> int:
        """An upright panel, such as Touch Display 2, is laid on its side."""
        if self.kernel_turn is not None:
            return self.kernel_turn
        return QUARTER_TURN if self.height > self.width else 0

    @property
    def picture_size(self) -> tuple[int, int]:
        if self.turn % (2 * QUARTER_TURN):
            return self.height, self.width
        return self.width, self.height


def find_display(root: Path = Path("/")) -> Display | None:
    """Of several, the smallest: what fits on that fits on the others."""
    found = []
    for connector in sorted(root.glob("sys/class/drm/card*-*")):
        if _read(connector / "status") != "connected":
            continue
        # The display's own choice comes first.
        if mode := re.match(r"(\d+)x(\d+)", _read(connector / "modes")):
            card, _, name = connector.name.partition("-")
            width, height = map(int, mode.groups())
            device = root / "dev/dri" / card
            found.append(Display(name, width, height, device, _kernel_turn(name, root)))
    if not found:
        return None
    chosen = min(found, key=lambda display: display.width * display.height)
    found.remove(chosen)
    neighbours = tuple(other.name for other in found if other.card == chosen.card)
    return replace(chosen, neighbours=neighbours)


def _kernel_turn(connector: str, root: Path) -> int | None:
    # First, since the console's own setting stays 0 if the hardware does the turning.
    for word in _read(root / "proc/cmdline").split():
        asked = re.fullmatch(r"video=(?:([\w-]+):)?.*\brotate=(0|90|180|270)\b.*", word)
        if asked and asked[1] in (None, connector):
            return int(asked[2])
    quarters_clockwise = _read(root / "sys/class/graphics/fbcon/rotate")
    if quarters_clockwise in ("1", "2", "3"):
        return FULL_TURN - QUARTER_TURN * int(quarters_clockwise)
    return None


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_text("ascii", "replace").strip()
    return ""
