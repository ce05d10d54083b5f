"""The Linux console that a program is shown on, as text or under the kiosk's cage."""

import fcntl
import os
import re
import struct
import termios
import threading
from array import array
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hardware.display import find_display

#: How the kiosk tells a program inside cage where it is, such as "tty1:90".
CAGE_VARIABLE = "COMPANION_CAGE"
ACTIVE_CONSOLE = Path("/sys/class/tty/tty0/active")
KDGKBLED, SCROLL_LOCK = 0x4B64, 1
GIO_UNIMAP, MOST_LETTERS = 0x4B66, 0xFFFF
THAW_EVERY = 0.5


@dataclass(frozen=True)
class Console:
    """One of the consoles that Ctrl+Alt+F1 to F6 switch between."""

    name: str
    #: Degrees anticlockwise by which the picture is turned on the panel.
    turn: int = 0
    under_cage: bool = False

    def is_showing(self) -> bool:
        try:
            return ACTIVE_CONSOLE.read_text("ascii").strip() == self.name
        except OSError:
            return True


def find_console() -> Console | None:
    """None in a window or over SSH, where the terminal itself reports the mouse."""
    if told := os.environ.get(CAGE_VARIABLE):
        name, _, turn = told.partition(":")
        return Console(name, int(turn), under_cage=True)
    if os.isatty(0) and (own := re.fullmatch(r"/dev/(tty\d+)", os.ttyname(0))):
        display = find_display()
        return Console(own[1], (display.kernel_turn or 0) if display else 0)
    return None


def font_has(letter: str, terminal: int = 0) -> bool:
    """Whether the text console's font can draw it. False on any other terminal."""
    pairs = array("H", bytes(4 * MOST_LETTERS))  # a letter, and its place in the font
    address, _ = pairs.buffer_info()
    try:
        fcntl.ioctl(terminal, GIO_UNIMAP, struct.pack("HP", MOST_LETTERS, address))
    except OSError:
        return False
    return ord(letter) in pairs[::2]


@contextmanager
def scroll_lock_undone(terminal: int = 0) -> Iterator[None]:
    """Scroll Lock stops a text console's output, and no terminal mode forbids it."""
    over = threading.Event()

    def thaw() -> None:
        with suppress(OSError, termios.error):  # cage's terminal has no such key
            while not over.wait(THAW_EVERY):
                if fcntl.ioctl(terminal, KDGKBLED, b"\0")[0] & SCROLL_LOCK:
                    # The kernel restarts only what this same call has stopped.
                    termios.tcflow(terminal, termios.TCOOFF)
                    termios.tcflow(terminal, termios.TCOON)

    threading.Thread(target=thaw, name="scroll lock", daemon=True).start()
    try:
        yield
    finally:
        over.set()
