import sys
from itertools import cycle
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.faults import DeviceFault
from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.rc522 import SimulatedRc522
from hardware.simulated.tag import PHONE, crc_a
from tests.support.soak import soak
from tests.support.stock import stock_mfrc522

UIDS = ["6E8AE2B0", "04A1B2C3D4E580", "04A1B2C3D4E5F6071829"]


class Bench:
    def __init__(self, resting=(), lying=(), gain=None, known=(), **chip):
        self.clock, self.events = SimulatedClock(), []
        self.chip = SimulatedRc522(self.clock, **chip)
        for uid in lying:
            self.chip.place(uid)
        reader = Rc522(opener=self.chip.open, clock=self.clock, gain=gain)
        self.listener = Listener(
            reader,
            self.events.append,
            resting,
            self.clock.monotonic,
            known.__contains__,
        )
        self.run(0.4)

    def run(self, seconds):
        until = self.clock.monotonic() + seconds
        while self.clock.monotonic() < until:
            self.clock.sleep(self.listener.step())
        return self

    def arrivals(self):
        return [event.uid for event in self.events if event.event == "arrived"]

    def happenings(self):
        return [event.event for event in self.events]


def test_the_simulators_crc_is_the_standards():
    assert (
        crc_a(b"\x00\x00").hex(),
        crc_a(b"\x12\x34").hex(),
        crc_a(b"\x50\x00").hex(),
    ) == (
        "a01e",
        "26cf",
        "57cd",
    )


def test_the_stock_package_reads_the_simulator_with_its_known_faults():
    clock = SimulatedClock()
    chip = SimulatedRc522(clock)
    wire = mock.Mock(xfer2=lambda data: (clock.sleep(17e-6), chip.xfer2(data))[1])
    with stock_mfrc522(wire) as package:
        reader = package.SimpleMFRC522()
        clock.sleep(0.01)
        chip.place("6E8AE2B0")
        assert [reader.read_id_no_block() for _ in range(4)] == [
            474776514742,
            None,
            474776514742,
            None,
        ]
        assert reader.READER.MFRC522_Request(0x26)[0] == reader.READER.MI_OK
        assert (
            reader.READER.MFRC522_SelectTag(reader.READER.MFRC522_Anticoll()[1]) == 0x08
        )
        chip.place("6E8AE2B0")
        chip.place("11223344")
        assert reader.read_id_no_block() is None


@pytest.mark.parametrize("gpio_works", [True, False])
def test_the_chip_opens_through_mfrc522_or_on_a_pi_5_without_it(gpio_works):
    chip = SimulatedRc522()
    chip.place(UIDS[1])
    with stock_mfrc522(chip):
        gpio = sys.modules["RPi.GPIO"]
        gpio.setup.side_effect = (
            None
            if gpio_works
            else RuntimeError("Cannot determine SOC peripheral base address")
        )
        reader = Rc522()
        reader.open()
        assert UIDS[1] in {uid for _ in range(20) for uid in reader.listen()}
        reader.close()
    gpio.setmode.assert_called_once_with(11)
    assert (gpio.setup.call_args[0][0], gpio.cleanup.called) == (25, False)


@pytest.mark.parametrize(
    ("bus", "error", "remedy"),
    [
        (0, FileNotFoundError(2, ""), "do_spi 0"),
        (1, FileNotFoundError(2, ""), "dtoverlay=spi1-1cs"),
        (0, PermissionError(13, ""), "-aG spi"),
    ],
)
def test_a_device_that_will_not_open_names_the_command(bus, error, remedy):
    with (
        stock_mfrc522(mock.Mock(**{"open.side_effect": error})),
        pytest.raises(DeviceFault, match=remedy),
    ):
        Rc522(bus=bus).open()


@pytest.mark.parametrize(
    ("bus", "device", "wires"),
    [
        (0, 0, "SDA 24, SCK 23, MOSI 19, MISO 21, RST 22"),
        (0, 1, "SDA 26, SCK 23"),
        (1, 0, "SDA 12, SCK 40, MOSI 38, MISO 35"),
    ],
)
def test_a_silent_chip_is_given_the_pins_of_its_own_bus(bus, device, wires):
    chip = SimulatedRc522()
    chip.unplug()
    with pytest.raises(DeviceFault, match=wires):
        Rc522("rc522", bus, device, chip.open, SimulatedClock()).open()


@pytest.mark.parametrize(
    ("uid", "version"), [*zip(cycle(UIDS), [0x91, 0x92, 0x88, 0x89, 0xB2, 0x12, 0x82])]
)
def test_whole_uids_on_every_chip(uid, version):
    assert Bench(lying=[uid], version=version).arrivals() == [uid]


@settings(max_examples=20)
@given(
    st.lists(
        st.tuples(st.sampled_from([4, 7, 10]), st.integers(8, 79)),
        min_size=2,
        max_size=4,
    ),
    st.sampled_from(["uid", "first byte"]),
)
def test_stacked_cards_that_differ_in_one_bit_each_arrive_once(cards, collisions_from):
    base = int.from_bytes(bytes.fromhex(UIDS[2]), "little")
    uids = {
        (base ^ 1 << bit).to_bytes(10, "little")[:size].hex().upper()
        for size, bit in cards
    }
    bench = Bench(lying=uids, collisions_from=collisions_from).run(0.1)
    assert sorted(event.uid for event in bench.events if event.uid) == sorted(uids)


def test_a_60_ms_flick_is_caught_whenever_it_comes():
    bench = Bench(lying=[UIDS[0]])
    flicks = [f"04A1B2C3D4{number:02X}80" for number in range(40)]
    for number, uid in enumerate(flicks):
        bench.clock.at(1 + number * 0.1013, lambda uid=uid: bench.chip.place(uid))
        bench.clock.at(1.06 + number * 0.1013, lambda uid=uid: bench.chip.lift(uid))
    bench.clock.at(3, lambda: bench.chip.lift(UIDS[0]))
    assert bench.run(5).arrivals()[1:] == flicks


def test_a_resting_card_arrives_once_through_dropout_and_again_after_a_lift():
    bench = Bench(lying=[UIDS[1]])
    bench.chip.dropout = 0.1
    assert bench.run(8).arrivals() == [UIDS[1]]
    bench.chip.lift(UIDS[1])
    bench.run(0.5).chip.place(UIDS[1])
    assert bench.run(0.2).arrivals() == [UIDS[1]] * 2


@pytest.mark.parametrize("noise", [0.4, 1])
def test_corrupted_answers_never_give_a_uid(noise):
    bench = Bench()
    bench.chip.noise = noise
    bench.chip.place(UIDS[0])
    assert set(bench.run(6).arrivals()) == ({UIDS[0]} if noise < 1 else set())


@pytest.mark.parametrize("trouble", ["sag", 0x00, 0xFF])
def test_it_works_within_a_second_of_a_reset_and_does_not_recount(trouble):
    bench = Bench(lying=[UIDS[0]])
    if trouble == "sag":
        bench.chip.sag()
    else:
        bench.chip.unplug(trouble)
        assert "No RC522 answers" in bench.run(3).events[-1].fault.cause
        bench.chip.plug()
    bench.chip.place(UIDS[1])
    assert bench.run(1).arrivals() == UIDS[:2]
    assert bench.listener.ready


def test_a_card_played_before_a_restart_counts_only_when_it_is_put_down_again():
    bench = Bench(resting=[UIDS[0]], lying=[UIDS[0]]).run(1)
    assert bench.arrivals() == []
    bench.chip.lift(UIDS[0])
    bench.run(0.5).chip.place(UIDS[0])
    assert bench.run(0.2).arrivals() == [UIDS[0]]


def test_ready_says_which_resting_cards_still_lie_there():
    bench = Bench(resting=UIDS[:2], lying=[UIDS[1]])
    bench.chip.unplug()
    bench.run(1).chip.lift(UIDS[1])
    bench.chip.plug()
    first, _lost, *later = bench.run(1).events
    assert first.present == {UIDS[1]}
    assert ("left", UIDS[1]) in [(event.event, event.uid) for event in later]


def test_a_phone_is_named_once_for_each_visit_and_hides_no_card():
    bench = Bench(lying=[PHONE]).run(4)
    bench.chip.place(UIDS[1])
    assert bench.run(0.3).happenings().count("no-sticker") == 1
    assert bench.arrivals() == [UIDS[1]]
    bench.chip.lift(PHONE)
    bench.chip.lift(UIDS[1])
    bench.run(4).chip.place(PHONE)
    assert bench.run(0.3).happenings().count("no-sticker") == 2


def test_a_sticker_that_looks_like_a_phone_works_if_it_is_in_a_deck():
    long_one = "08A1B2C3D4E580"
    assert Bench(lying=["08A1B2C3"], known=["08A1B2C3"]).arrivals() == ["08A1B2C3"]
    assert Bench(lying=["08A1B2C3", long_one]).arrivals() == [long_one]


@pytest.mark.parametrize(("gain", "arrivals"), [(None, []), (38, []), (43, [UIDS[0]])])
def test_more_gain_reads_through_a_mat_even_after_a_reset(gain, arrivals):
    bench = Bench(gain=gain)
    bench.chip.needs_gain = 43
    bench.chip.sag()
    bench.chip.place(UIDS[0])
    assert bench.run(0.5).arrivals() == arrivals


@pytest.mark.parametrize("lying", [[], [UIDS[0]]])
def test_an_idle_reader_slows_down_and_still_catches_a_150_ms_tap(monkeypatch, lying):
    monkeypatch.setattr("hardware.pace.IDLE_AFTER", 1.0)
    bench = Bench()
    for uid in lying:
        bench.chip.place(uid)

    def transfers_in(seconds):
        before = bench.chip.transfers
        return bench.run(seconds).chip.transfers - before

    in_play = 2 * transfers_in(0.2)
    taps = [f"04A1B2C3D4{number:02X}80" for number in range(8)]
    for number, uid in enumerate(taps):
        bench.run(1.1)
        assert transfers_in(0.4) < in_play / 2
        placed = bench.clock.monotonic() + number * 0.005
        bench.clock.at(placed, lambda uid=uid: bench.chip.place(uid))
        bench.clock.at(placed + 0.15, lambda uid=uid: bench.chip.lift(uid))
        bench.run(0.25)
    assert bench.arrivals() == lying + taps


def test_a_short_soak():
    found = soak(seed=7, taps=80)
    assert found["owed"] > 70
    assert (found["doubled"], found["invented"], found["missed"]) == (0, 0, 0)
