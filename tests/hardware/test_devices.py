"""The serial and USB readers, on ptys and pipes, in real time."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest

from hardware.faults import DeviceFault
from hardware.readers.presence import Change, Presence
from hardware.readers.reader import ReaderEventKind
from hardware.readers.sieve import Sieve
from hardware.readers.specs import make_reader, make_readers
from hardware.readers.trouble import Trouble
from hardware.readers.usb import Usb
from hardware.readers.watch import Watch
from hardware.simulated.pn532 import SimulatedPn532
from hardware.simulated.serial_devices import (
    SimulatedRdm6300,
    SimulatedSketch,
)
from hardware.simulated.tag import PHONE
from tests.support.waiting import wait_for
from tests.support.watching import Watching

DEVICES = {
    "pn532": (SimulatedPn532, "04A1B2C3D4E580"),
    "rdm6300": (SimulatedRdm6300, "0A00112233"),
    "rdm6300 clone": (partial(SimulatedRdm6300, model="clone"), "0300112233"),
    "rdm6300 id-12la": (partial(SimulatedRdm6300, model="id-12la"), "0A00112234"),
    "lines": (SimulatedSketch, "6E8AE2B0"),
}


@contextmanager
def watching(*readers, **options):
    events = []
    watch = Watch(readers, events.append, **options)
    watch.start()
    try:
        yield lambda kind: [
            event.uid or event.trouble or event.reader
            for event in events
            if event.event == kind
        ]
    finally:
        watch.stop()


@contextmanager
def plugged(kind, folder):
    if kind == "usb":
        device = pytest.importorskip("hardware.simulated.usb").SimulatedUsbReader()
        yield device, Usb("usb", "event0", device.open), "6E8AE2B1"
    else:
        make, uid = DEVICES[kind]
        with make(folder / kind) as device:
            yield device, make_reader(f"{kind.split()[0]}:{device.path}"), uid


def test_on_every_kind_a_tag_comes_once_and_goes_and_the_reader_reconnects(tmp_path):
    """All at once, since most of it is waiting."""
    with ExitStack() as stack:
        kinds = [stack.enter_context(plugged(k, tmp_path)) for k in (*DEVICES, "usb")]
        devices, readers, uids = zip(*kinds, strict=True)
        seen = stack.enter_context(watching(*readers))

        def all_have(happening, times=1):
            wait_for(lambda: len(seen(happening)) >= times * len(kinds))

        for device, _, uid in kinds:
            device.place(uid)
        all_have("arrived")
        wait_for(lambda: DEVICES["lines"][1] in seen("left"))  # the others rest so long
        for device, _, uid in kinds:
            device.lift(uid)
        all_have("left")
        assert sorted(seen("arrived")) == sorted(uids)
        for device in devices:
            device.unplug()
        all_have("lost")
        for device in devices[1:]:
            device.plug()
        wait_for(lambda: len(seen("ready")) == 2 * len(kinds) - 1)
        for device, _, uid in kinds[1:]:  # though the first is still lost
            device.place(uid)
        wait_for(lambda: sorted(seen("arrived")) == sorted(uids + uids[1:]))
        devices[0].plug()
        all_have("ready", times=2)
        devices[0].place(uids[0])
        all_have("arrived", times=2)
        assert devices[-1].grabbed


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
            (f"lines:{mute.path}@fast", "PORT@BAUD"),
            (f"lines:{mute.path}@0", "PORT@BAUD"),
        ]:
            with pytest.raises(DeviceFault, match=remedy):
                Watch([make_reader(spec)], print).start()
    for twins in (["rc522", "rc522:0.0"], ["lines:port", "lines:port@115200"]):
        with pytest.raises(DeviceFault, match="same device"):
            make_readers(twins)


def test_a_board_that_restarts_does_not_replay_the_card_that_lies_on_it():
    presence = Presence(gone_after=0.4, settles_in=2.5)
    changes = presence.hear([], 3) + presence.hear(["AA"], 0.1) + presence.hear([], 1)
    presence.resume()
    changes += (
        presence.hear([], 1.6) + presence.hear(["AA"], 0.1) + presence.hear([], 2)
    )
    assert [change.event for change in changes].count("arrived") == 1
    assert presence.hear(["AA"], 0.1) == [Change(ReaderEventKind.ARRIVED, "AA")]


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


def test_a_pn532_hears_a_card_that_an_earlier_run_left_selected(tmp_path):
    with plugged("pn532", tmp_path) as (chip, reader, uid):
        chip.place(uid)
        for _run in range(2):
            reader.open()
            assert reader.listen() == [uid]
            reader.close()


def test_a_pn532_hears_a_tap_whose_first_reply_was_cut_off(tmp_path):
    with plugged("pn532", tmp_path) as (chip, reader, uid), watching(reader) as seen:
        chip.cut_off_tags = 1
        chip.place(uid)
        assert wait_for(lambda: seen("arrived")) == [uid]
        assert not chip.cut_off_tags


def test_a_pn532_takes_a_phone_for_no_sticker(tmp_path):
    with plugged("pn532", tmp_path) as (chip, reader, uid), watching(reader) as seen:
        chip.place(PHONE)
        wait_for(lambda: seen("no-sticker"))
        chip.place(uid)
        assert wait_for(lambda: seen("arrived")) == [uid]
        assert len(seen("no-sticker")) == 1


@pytest.mark.skipif(not shutil.which("nfc-list"), reason="needs libnfc-bin")
def test_libnfc_opens_the_simulated_pn532_and_lists_its_tags(tmp_path):
    with SimulatedPn532(tmp_path / "port") as chip:
        chip.place("04A1B2C3D4E580")
        chip.place("6E8AE2B0")
        only_this_port = {"LIBNFC_DEVICE": f"pn532_uart:{chip.path}"}
        listing = subprocess.run(
            ["nfc-list"],
            env=os.environ | only_this_port | {"LIBNFC_AUTO_SCAN": "false"},
            capture_output=True,
            text=True,
            timeout=30,
        )
    words = " ".join(listing.stdout.split())
    assert "2 ISO14443A passive target(s)" in words, listing.stderr
    assert "(NFCID1): 04 a1 b2 c3 d4 e5 80" in words
    assert "(NFCID1): 6e 8a e2 b0" in words


def test_on_a_slow_repeater_a_card_may_return_soon_after_another():
    presence = Presence(gone_after=0.4, repeats_within=1.5)
    changes = []
    for uid in ("AA", "AA", "BB", "AA"):
        changes += presence.hear([uid], 0.1) + presence.hear([], 0.5)
    arrivals = [change.uid for change in changes if change.event == "arrived"]
    assert arrivals == ["AA", "BB", "AA"]


def test_unreadable_input_is_explained_once(tmp_path):
    mistakes = [
        ({"baud": 115200}, "lines:{}", Trouble.GARBLED),
        ({}, "lines:{}@115200", Trouble.GARBLED),
        ({"prints": lambda uid: str(int(uid, 16))}, "lines:{}", Trouble.DECIMAL),
        ({}, "rdm6300:{}", Trouble.NO_FRAME),
    ]
    with ExitStack() as stack:
        benches = []
        for number, (sketch, spec, trouble) in enumerate(mistakes):
            device = SimulatedSketch(tmp_path / str(number), **sketch)
            reader = make_reader(spec.format(stack.enter_context(device).path))
            benches.append((device, stack.enter_context(Watching(reader)), trouble))
        for device, seen, _ in benches:
            seen.until("ready")
            for _ in range(3):
                device.place("0B0DE378")
        for _, seen, trouble in benches:
            assert seen.until("unreadable").last.trouble is trouble
            assert [event.event for event in seen.events] == ["ready", "unreadable"]


def test_a_decimal_line_beside_a_hex_one_is_no_trouble():
    sieve = Sieve(is_known=lambda _uid: False)
    script = {0: [Trouble.DECIMAL], 0.1: ["6E8AE2B0"], 0.2: [Trouble.DECIMAL], 1: []}
    assert not any(sieve.sift(heard, now).troubles for now, heard in script.items())


def test_eight_digits_from_a_usb_reader_count_if_a_deck_knows_them():
    usb = pytest.importorskip("hardware.simulated.usb")
    device = usb.SimulatedUsbReader(types=lambda uid: uid)
    reader = Usb("usb", "event0", device.open)
    with watching(reader, is_known=lambda uid: uid == "12345678") as seen:
        device.place("87654321")
        assert wait_for(lambda: seen("unreadable")) == [Trouble.WRONG_KEYS]
        device.place("12345678")
        device.place("04A1B2C3D4E580")
        wait_for(lambda: seen("arrived") == ["12345678", "04A1B2C3D4E580"])


def test_ten_digits_whose_number_is_in_a_deck_are_told_as_decimal():
    sieve = Sieve(is_known={"5A17C39E"}.__contains__)
    assert sieve.sift(["1511506846"], now=0).sightings == []
    assert sieve.sift([], now=1).troubles == [Trouble.DECIMAL]
    assert sieve.sift(["1511506847"], now=2).sightings == ["1511506847"]
