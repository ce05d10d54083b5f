"""The serial and USB readers, on ptys and pipes, in real time."""

import time
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

from hardware.faults import DeviceFault
from hardware.readers.presence import Presence
from hardware.readers.specs import make_reader, make_readers
from hardware.readers.usb import Usb
from hardware.readers.watch import Watch
from hardware.simulated.serial_devices import (
    SimulatedPn532,
    SimulatedRdm6300,
    SimulatedSketch,
)
from tests.support.waiting import wait_for

DEVICES = {
    "pn532": (SimulatedPn532, "04A1B2C3D4E580"),
    "rdm6300": (SimulatedRdm6300, "0A00112233"),
    "rdm6300 clone": (partial(SimulatedRdm6300, model="clone"), "0300112233"),
    "rdm6300 id-12la": (partial(SimulatedRdm6300, model="id-12la"), "0A00112234"),
    "lines": (SimulatedSketch, "6E8AE2B0"),
}


@contextmanager
def watching(*readers):
    events = []
    watch = Watch(readers, events.append)
    watch.start()
    try:
        yield lambda kind: [
            event.uid or event.reader for event in events if event.event == kind
        ]
    finally:
        watch.stop()


@contextmanager
def plugged(kind, folder):
    if kind == "usb":
        device = pytest.importorskip("hardware.simulated.usb").SimulatedUsbReader()
        yield device, Usb("usb", "event0", device.open), "6E8AE2B0"
    else:
        make, uid = DEVICES[kind]
        with make(folder / kind) as device:
            yield device, make_reader(f"{kind.split()[0]}:{device.path}"), uid


@pytest.mark.parametrize("kind", [*DEVICES, "usb"])
def test_a_tag_comes_once_and_goes_and_the_reader_reconnects(tmp_path, kind):
    with plugged(kind, tmp_path) as (device, reader, uid), watching(reader) as seen:
        device.place(uid)
        wait_for(lambda: seen("arrived"))
        time.sleep(0.6)
        device.lift(uid)
        wait_for(lambda: seen("left"))
        assert seen("arrived") == [uid]
        device.unplug()
        wait_for(lambda: seen("lost"))
        device.plug()
        wait_for(lambda: len(seen("ready")) == 2)
        device.place(uid)
        wait_for(lambda: seen("arrived") == [uid, uid])
        assert kind != "usb" or device.grabbed


def test_several_readers_work_at_once_though_one_is_lost(tmp_path):
    with ExitStack() as stack:
        devices, readers, uids = zip(
            *(stack.enter_context(plugged(kind, tmp_path)) for kind in DEVICES),
            strict=True,
        )
        seen = stack.enter_context(watching(*readers))
        devices[0].unplug()
        for device, uid in zip(devices[1:], uids[1:], strict=True):
            device.place(uid)
        wait_for(
            lambda: (
                set(seen("arrived")) == set(uids[1:])
                and seen("lost") == [readers[0].name]
            )
        )


def test_a_pn532_survives_cut_off_replies_and_a_reset_without_recounting(tmp_path):
    with plugged("pn532", tmp_path) as (device, reader, uid), watching(reader) as seen:
        device.place(uid)
        wait_for(lambda: seen("arrived"))
        device.cut_off = 2
        wait_for(lambda: not device.cut_off)
        device.sag()
        device.place("11223344")
        wait_for(lambda: len(seen("arrived")) > 1)
        assert seen("arrived") == [uid, "11223344"]


def test_faults_name_their_remedy(tmp_path):
    (tmp_path / "file").touch()
    with SimulatedSketch(tmp_path / "mute") as mute:
        for spec, remedy in [
            (f"lines:{tmp_path}/none", "by-id"),
            (f"lines:{tmp_path}/file", "not a serial port"),
            (f"usb:{tmp_path}/none", "event-kbd|evdev"),
            (f"pn532:{mute.path}", "HSU"),
            ("rc522:zero", "Write one of"),
        ]:
            with pytest.raises(DeviceFault, match=remedy):
                Watch([make_reader(spec)], print).start()
    with pytest.raises(DeviceFault, match="same device"):
        make_readers(["rc522", "rc522:0.0"])


def test_a_board_that_restarts_does_not_replay_the_card_that_lies_on_it():
    presence = Presence(gone_after=0.4, settles_in=2.5)
    changes = presence.hear([], 3) + presence.hear(["AA"], 0.1) + presence.hear([], 1)
    presence.resume()
    changes += (
        presence.hear([], 1.6) + presence.hear(["AA"], 0.1) + presence.hear([], 2)
    )
    assert [change.event for change in changes].count("arrived") == 1
    assert presence.hear(["AA"], 0.1) == [("arrived", "AA")]


def test_a_line_that_was_cut_off_is_not_joined_to_the_next(tmp_path):
    with plugged("lines", tmp_path) as (device, reader, _), watching(reader) as seen:
        device.send(b"6E")
        time.sleep(2)
        device.send(b"998D5D6D\r\n")
        assert wait_for(lambda: seen("arrived")) == ["998D5D6D"]


def test_changing_the_readers_counts_no_resting_card_again(tmp_path):
    with (
        plugged("pn532", tmp_path) as (chip, kept, first),
        plugged("rdm6300", tmp_path) as (module, removed, second),
    ):
        (tmp_path / "alias").symlink_to(module.path)
        renamed = make_reader(f"rdm6300:{tmp_path}/alias")
        events = []
        watch = Watch([kept, removed], events.append)
        watch.start()
        try:
            chip.place(first)
            module.place(second)
            wait_for(lambda: sum(event.event == "arrived" for event in events) == 2)
            events.clear()
            watch.change([make_reader(kept.name)])
            watch.change([make_reader(kept.name), renamed])
            wait_for(lambda: events)
            chip.place("11223344")
            wait_for(lambda: events[-1].uid == "11223344")
        finally:
            watch.stop()
    assert [(event.event, event.reader) for event in events] == [
        ("ready", renamed.name),
        ("arrived", kept.name),
    ]
