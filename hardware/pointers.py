"""Touch screens and mice, read through evdev.

The text console reports neither to a program. Under cage the terminal reports mice,
but touches only from Trixie on, and cage does not turn them with the picture. So
touches are always read here.
"""

import select
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from hardware.console import Console, find_console, scroll_lock_undone
from hardware.display import QUARTER_TURN

# From the kernel's input-event-codes.h.
EV_SYN, EV_KEY, EV_REL, EV_ABS = 0, 1, 2, 3
REL_X, REL_Y = 0, 1
ABS_X, ABS_Y = 0, 1
ABS_MT_POSITION_X, ABS_MT_POSITION_Y, ABS_MT_TRACKING_ID = 0x35, 0x36, 0x39
BTN_LEFT, BTN_TOOL_FINGER, BTN_TOUCH = 0x110, 0x145, 0x14A
INPUT_PROP_DIRECT = 1

#: Mouse counts from one side of the screen to the other.
TRAVEL_ACROSS, TRAVEL_DOWN = 1600, 1000
LOOK_EVERY = 1.0
INPUT_NODES = Path("/dev/input")

OnPoint = Callable[[float, float, bool], None]


class Point(NamedTuple):
    """A place in the picture, from 0 to 1 from its top left."""

    x: float
    y: float
    clicked: bool


class Axis(NamedTuple):
    """One direction of a touch panel, and the range of its readings."""

    code: int
    low: int
    high: int
    #: The kernel reports only changes, so a first touch may leave this one out.
    at_first: int

    def share(self, value: int) -> float:
        return _on_screen((value - self.low) / max(1, self.high - self.low))


class TouchPanel:
    """Turns a panel's events into a click wherever a finger comes down. No I/O."""

    def __init__(self, across: Axis, down: Axis, turn: int, has_button: bool) -> None:
        self._across, self._down, self._turn = across, down, turn
        self._has_button = has_button
        self._x, self._y = across.share(across.at_first), down.share(down.at_first)
        self._touched = False

    def feed(self, kind: int, code: int, value: int) -> Point | None:
        if (kind, code) == (EV_ABS, self._across.code):
            self._x = self._across.share(value)
        elif (kind, code) == (EV_ABS, self._down.code):
            self._y = self._down.share(value)
        elif self._is_finger_down(kind, code, value):
            self._touched = True
        elif kind == EV_SYN and self._touched:
            self._touched = False
            return self._place_in_picture()
        return None

    def _is_finger_down(self, kind: int, code: int, value: int) -> bool:
        if self._has_button:
            return kind == EV_KEY and code in (BTN_TOUCH, BTN_LEFT) and value == 1
        return (kind, code) == (EV_ABS, ABS_MT_TRACKING_ID) and value >= 0

    def _place_in_picture(self) -> Point:
        x, y = self._x, self._y
        for _ in range(self._turn // QUARTER_TURN):
            x, y = 1 - y, x
        return Point(x, y, clicked=True)


class Mouse:
    """Turns a mouse's events into moves and clicks. No I/O."""

    def __init__(self) -> None:
        self._x = self._y = 0.5
        self._moved = self._clicked = False

    def feed(self, kind: int, code: int, value: int) -> Point | None:
        if (kind, code) == (EV_REL, REL_X):
            self._x = _on_screen(self._x + value / TRAVEL_ACROSS)
            self._moved = True
        elif (kind, code) == (EV_REL, REL_Y):
            self._y = _on_screen(self._y + value / TRAVEL_DOWN)
            self._moved = True
        elif (kind, code, value) == (EV_KEY, BTN_LEFT, 1):
            self._clicked = True
        elif kind == EV_SYN and (self._moved or self._clicked):
            point = Point(self._x, self._y, self._clicked)
            self._moved = self._clicked = False
            return point
        return None


def _on_screen(share: float) -> float:
    return min(1.0, max(0.0, share))


def recognise(device: Any, console: Console) -> TouchPanel | Mouse | None:
    """By what it can report, since some panels do not say that they are one."""
    abilities = device.capabilities()
    keys = set(abilities.get(EV_KEY, ()))
    axes = {
        code: Axis(code, span.min, span.max, span.value)
        for code, span in abilities.get(EV_ABS, ())
    }
    if BTN_TOOL_FINGER in keys and INPUT_PROP_DIRECT not in device.input_props():
        return None  # a touchpad, whose places are not the screen's
    has_button = bool(keys & {BTN_TOUCH, BTN_LEFT})
    if has_button or ABS_MT_TRACKING_ID in axes:
        for across, down in ((ABS_X, ABS_Y), (ABS_MT_POSITION_X, ABS_MT_POSITION_Y)):
            if across in axes and down in axes:
                return TouchPanel(axes[across], axes[down], console.turn, has_button)
    # The Pi's HDMI remote control has such axes too, but no button.
    is_mouse = REL_X in abilities.get(EV_REL, ()) and BTN_LEFT in keys
    return Mouse() if is_mouse and not console.under_cage else None


@dataclass
class _Plugged:
    """An input device that is being listened to."""

    device: Any
    pointer: TouchPanel | Mouse
    grabbed: bool = False


class Pointers:
    """Hears every pointer, whenever it is plugged in, while our console is showing."""

    def __init__(
        self,
        on_point: OnPoint,
        console: Console,
        open_device: Callable[[str], Any],
        nodes: Path = INPUT_NODES,
    ) -> None:
        self._on_point, self._console = on_point, console
        self._open_device, self._nodes = open_device, nodes
        self._plugged: dict[Path, _Plugged] = {}
        #: Keyboards and the like, with the time at which each node was made.
        self._others: dict[Path, int] = {}
        self._closing = threading.Event()
        threading.Thread(target=self._run, name="pointers", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _run(self) -> None:
        while not self._closing.is_set():
            for node in set(self._nodes.glob("event*")) - set(self._plugged):
                with suppress(OSError):  # udev may not have let us in yet
                    self._look_at(node)
            if self._console.under_cage:
                self._keep_touches_from_cage()
            self._listen_until(time.monotonic() + LOOK_EVERY)
        for node in list(self._plugged):
            self._drop(node)

    def _look_at(self, node: Path) -> None:
        made = node.stat().st_ctime_ns
        if self._others.get(node) == made:
            return
        with ExitStack() as unless_kept:
            device = unless_kept.enter_context(closing(self._open_device(str(node))))
            if pointer := recognise(device, self._console):
                self._plugged[node] = _Plugged(device, pointer)
                unless_kept.pop_all()
            else:
                self._others[node] = made

    def _keep_touches_from_cage(self) -> None:
        """Or each would count twice. Another console gets the panel back."""
        showing = self._console.is_showing()
        for plugged in self._plugged.values():
            with suppress(OSError):
                if showing and not plugged.grabbed:
                    plugged.device.grab()
                elif plugged.grabbed and not showing:
                    plugged.device.ungrab()
                plugged.grabbed = showing

    def _listen_until(self, deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            nodes = {plugged.device.fd: node for node, plugged in self._plugged.items()}
            readable, _, _ = select.select(list(nodes), [], [], left)
            for descriptor in readable:
                self._hear(nodes[descriptor])

    def _hear(self, node: Path) -> None:
        plugged = self._plugged[node]
        try:
            events = list(plugged.device.read())
        except OSError:  # unplugged
            self._drop(node)
            return
        for event in events:
            point = plugged.pointer.feed(event.type, event.code, event.value)
            if point and self._console.is_showing() and not self._closing.is_set():
                self._on_point(*point)

    def _drop(self, node: Path) -> None:
        with suppress(OSError):
            self._plugged.pop(node).device.close()


@contextmanager
def console_attended(on_point: OnPoint) -> Iterator[None]:
    """Does for a Linux console what other terminals do by themselves."""
    with ExitStack() as stack:
        if console := find_console():
            stack.enter_context(scroll_lock_undone())
            with suppress(ImportError):  # evdev is optional
                from evdev import InputDevice

                stack.callback(Pointers(on_point, console, InputDevice).close)
        yield
