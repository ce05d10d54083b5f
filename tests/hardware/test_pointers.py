"""Touch screens and mice, from the kernel's event records to a place in the picture."""

import select
from contextlib import closing
from types import SimpleNamespace

import pytest

from hardware import console, pointers
from hardware.console import Console
from hardware.display import find_display
from hardware.pointers import Pointers, recognise
from tests.support.waiting import wait_for

usb = pytest.importorskip("hardware.simulated.usb")
codes = pytest.importorskip("evdev.ecodes")
KEY, REL, ABS = codes.EV_KEY, codes.EV_REL, codes.EV_ABS


def axes(*names):
    return [(name, SimpleNamespace(min=0, max=800, value=100)) for name in names]


PLAIN_AXES = axes(codes.ABS_X, codes.ABS_Y)
PLACE = [(ABS, codes.ABS_X, 200), (ABS, codes.ABS_Y, 100)]
PANEL = {KEY: [codes.BTN_TOUCH], ABS: PLAIN_AXES}
TOUCH = [(KEY, codes.BTN_TOUCH, 1), *PLACE]
MOUSE = {KEY: [codes.BTN_LEFT], REL: [codes.REL_X, codes.REL_Y]}
MANY_FINGERS = (
    codes.ABS_MT_TRACKING_ID,
    codes.ABS_MT_POSITION_X,
    codes.ABS_MT_POSITION_Y,
)


class Device(usb.SimulatedInputDevice):
    def input_props(self):
        return []

    def ungrab(self):
        self.grabbed = False


class Bench:
    """A folder of input nodes, the console that is showing, and what was heard."""

    def __init__(self, folder):
        self.folder, self.devices, self.points = folder, {}, []
        self.show("tty1")

    def show(self, name):
        (self.folder / "draft").write_text(f"{name}\n")
        (self.folder / "draft").replace(self.folder / "active")

    def plug(self, abilities):
        node = self.folder / f"event{len(self.devices)}"
        self.devices[str(node)] = Device(abilities)
        node.touch()
        return self.devices[str(node)]

    def listening(self, **where):
        return closing(
            Pointers(
                lambda *point: self.points.append(point),
                Console("tty1", **where),
                lambda node: self.devices[node].open(node),
                self.folder,
            )
        )


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.setattr(console, "ACTIVE_CONSOLE", tmp_path / "active")
    monkeypatch.setattr(pointers, "LOOK_EVERY", 0.02)
    return Bench(tmp_path)


@pytest.mark.parametrize(
    ("abilities", "events"),
    [
        (PANEL, TOUCH),
        (PANEL, TOUCH[:2]),
        ({KEY: [codes.BTN_LEFT], ABS: PLAIN_AXES}, [*PLACE, (KEY, codes.BTN_LEFT, 1)]),
        (
            {ABS: axes(*MANY_FINGERS)},
            list(zip([ABS] * 3, MANY_FINGERS, (7, 200, 100), strict=True)),
        ),
    ],
    ids=[
        "with a touch button",
        "as high as the touch before",
        "posing as a mouse",
        "multi-touch only",
    ],
)
def test_each_kind_of_panel_clicks_where_it_is_touched(bench, abilities, events):
    with bench.listening():
        bench.plug(abilities).report(*events)
        wait_for(lambda: bench.points)
    assert bench.points == [(0.25, 0.125, True)]


@pytest.mark.parametrize(
    ("turn", "place"), [(90, (0.875, 0.25)), (180, (0.75, 0.875)), (270, (0.125, 0.75))]
)
def test_a_touch_turns_with_the_picture(bench, turn, place):
    with bench.listening(turn=turn):
        bench.plug(PANEL).report(*TOUCH)
        wait_for(lambda: bench.points)
    assert bench.points == [(*place, True)]


@pytest.mark.parametrize(
    "abilities",
    [
        {KEY: [codes.KEY_OK], REL: [codes.REL_X, codes.REL_Y]},
        {KEY: [codes.BTN_TOUCH, codes.BTN_TOOL_FINGER], ABS: PLAIN_AXES},
        {KEY: [codes.BTN_SOUTH], ABS: PLAIN_AXES},
    ],
    ids=["HDMI's remote control", "touchpad", "gamepad"],
)
def test_other_devices_are_no_pointers(abilities):
    assert recognise(Device(abilities), Console("tty1")) is None


def test_a_mouse_plugged_in_beside_a_panel_is_found_and_outlives_it(bench):
    panel = bench.plug(PANEL)
    with bench.listening():
        panel.report(*TOUCH)
        wait_for(lambda: bench.points)
        mouse = bench.plug(MOUSE)
        mouse.report((REL, codes.REL_X, 99999))
        wait_for(lambda: len(bench.points) == 2)
        panel.unplug()
        mouse.report((KEY, codes.BTN_LEFT, 1))
        wait_for(lambda: len(bench.points) == 3)
    assert bench.points[1:] == [(1.0, 0.5, False), (1.0, 0.5, True)]


def test_another_console_gets_the_panel_and_we_get_no_click(bench):
    panel = bench.plug(PANEL)
    with bench.listening(under_cage=True):
        wait_for(lambda: panel.grabbed)
        bench.show("tty2")
        wait_for(lambda: not panel.grabbed)
        panel.report(*TOUCH)
        panel.report((KEY, codes.BTN_TOUCH, 0))
        wait_for(lambda: all_read(panel))
        panel.report()  # once this is read too, the touch has been dealt with
        wait_for(lambda: all_read(panel))
        bench.show("tty1")
        panel.report(*TOUCH, (ABS, codes.ABS_X, 800))
        wait_for(lambda: bench.points)
    assert bench.points == [(1.0, 0.125, True)]


def all_read(device):
    readable, _, _ = select.select([device.fd], [], [], 0)
    return not readable


def test_under_cage_a_mouse_is_left_to_the_terminal():
    assert recognise(Device(MOUSE), Console("tty1", under_cage=True)) is None


@pytest.mark.parametrize(
    ("mode", "kernel_line", "console_turn", "turn", "picture"),
    [
        ("800x480", "quiet", 0, 0, (800, 480)),
        ("720x1280", "quiet", 0, 90, (1280, 720)),
        ("720x1280", "video=DSI-1:720x1280@60,rotate=270", 1, 270, (1280, 720)),
        ("720x1280", "video=DSI-1:720x1280@60,rotate=0", 0, 0, (720, 1280)),
        ("800x480", "video=DSI-1:800x480@60,rotate=180 quiet", 0, 180, (800, 480)),
        ("800x480", "video=HDMI-A-1:1920x1080,rotate=180", 0, 0, (800, 480)),
        ("720x1280", "fbcon=rotate:1", 1, 270, (1280, 720)),
    ],
)
def test_the_picture_stands_as_the_kernel_was_told(
    tmp_path, mode, kernel_line, console_turn, turn, picture
):
    assert find_display(tmp_path) is None
    for name, text in {
        "proc/cmdline": kernel_line,
        "sys/class/graphics/fbcon/rotate": console_turn,
        "sys/class/drm/card1-HDMI-A-1/status": "disconnected",
        "sys/class/drm/card1-DSI-1/status": "connected",
        "sys/class/drm/card1-DSI-1/modes": f"{mode}\n640x480",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    display = find_display(tmp_path)
    assert (display.name, display.turn, display.picture_size) == (
        "DSI-1",
        turn,
        picture,
    )


def test_of_several_displays_the_smallest_is_used(tmp_path):
    modes = {"card0-HDMI-A-2": "1280x720", "card1-DSI-1": "800x480"}
    for connector, mode in (modes | {"card1-HDMI-A-1": "1920x1080"}).items():
        folder = tmp_path / "sys/class/drm" / connector
        folder.mkdir(parents=True)
        (folder / "status").write_text("connected\n")
        (folder / "modes").write_text(f"{mode}\n")
    display = find_display(tmp_path)
    assert (display.name, display.card.name) == ("DSI-1", "card1")
    assert display.neighbours == ("HDMI-A-1",)
