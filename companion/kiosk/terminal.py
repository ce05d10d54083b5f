"""The command that fills a display with a full-colour terminal: foot, under cage."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hardware.console import CAGE_VARIABLE
from hardware.display import QUARTER_TURN, Display

LEAST_COLUMNS, LEAST_ROWS = 100, 30
#: From this many pixels down, smaller cells still read well from across a table.
TELEVISION_HEIGHT, TELEVISION_ROWS = 1080, 33
FONT, JAPANESE_FONT = "DejaVu Sans Mono", "VL Gothic"
#: The width of FONT's letters, as a share of its size.
FONT_WIDTH = 1233 / 2048


class CannotShow(Exception):
    """Why the text console must do."""


class Cell(NamedTuple):
    """The room for one letter, in pixels."""

    width: int
    height: int


def cell_for(display: Display) -> Cell:
    """The largest that leaves enough cells. Pictures need it twice as high as wide."""
    across, down = display.picture_size
    rows = TELEVISION_ROWS if down >= TELEVISION_HEIGHT else LEAST_ROWS
    width = max(1, min(across // LEAST_COLUMNS, down // rows // 2))
    return Cell(width, 2 * width)


def cage_command(display: Display, program: Sequence[str]) -> list[str]:
    cage = ["cage", "-d", "-s"]  # -s lets Ctrl+Alt+F2 reach a login
    turn, lighter = display.turn_in_software, display.at_full_hd()
    if not turn and not display.neighbours and lighter == display:
        return [*cage, "--", *_foot_command(display), *program]
    if _is_bookworms_cage():
        if display.neighbours:  # its "-m last" crashes
            raise CannotShow("this cage would spread the table over two displays")
        turns = ["-r"] * (turn // QUARTER_TURN)
        return [*cage, *turns, "--", *_foot_command(display), *program]
    arrange = shlex.join(_arranging_command(display))
    foot = shlex.join([*_foot_command(lighter), *program])
    return [*cage, "--", "sh", "-c", f"{arrange} && exec {foot}"]


def cage_environment(console: str, display: Display, runtime: Path) -> dict[str, str]:
    return {
        **os.environ,
        CAGE_VARIABLE: f"{console}:{display.turn}",
        "XDG_RUNTIME_DIR": str(runtime),
        "XDG_CACHE_HOME": str(runtime),
        "LIBSEAT_BACKEND": "seatd",
        "WLR_DRM_DEVICES": str(display.card),
        # Text needs no GPU, and its drivers would take more memory than the game.
        "WLR_RENDERER": "pixman",
        # Or cage would not start without a keyboard, or on Bookworm without Xwayland.
        "WLR_LIBINPUT_NO_DEVICES": "1",
        "WLR_XWAYLAND": "/bin/false",
        # The unit reads these from /etc/default/keyboard.
        "XKB_DEFAULT_LAYOUT": os.environ.get("XKBLAYOUT", ""),
        "XKB_DEFAULT_VARIANT": os.environ.get("XKBVARIANT", ""),
    }


def _foot_command(display: Display) -> list[str]:
    cell = cell_for(display)
    size = round(cell.width / FONT_WIDTH)
    return [
        "foot",
        f"--config={Path(__file__).with_name('foot.ini')}",
        f"--font={FONT}:pixelsize={size},{JAPANESE_FONT}:pixelsize={cell.height - 1}",
        f"--override=line-height={cell.height}px",
        "--log-level=error",
        "--log-no-syslog",
    ]


def _arranging_command(display: Display) -> list[str]:
    transform = str(display.turn_in_software or "normal")
    command = ["wlr-randr", "--output", display.name, "--transform", transform]
    if (lighter := display.at_full_hd()) != display:
        command += ["--mode", f"{lighter.width}x{lighter.height}"]
    for neighbour in display.neighbours:
        command += ["--output", neighbour, "--off"]
    return command


def _is_bookworms_cage() -> bool:
    """It turns the picture by an option. Later ones leave displays to wlr-randr."""
    usage = subprocess.run(["cage", "-h"], capture_output=True, text=True, timeout=30)
    return "\n -r" in usage.stdout
