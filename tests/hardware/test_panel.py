import sys
import time
from contextlib import closing
from unittest import mock

import pytest
from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin

from companion.games.inchiki.tunes import TUNES
from companion.outputs.panel.cues import DONE, REFUSAL, cue_for
from hardware.faults import DeviceFault
from hardware.panel.button import Button
from hardware.panel.panel import Beat, Cue, Panel
from hardware.panel.wiring import Wiring
from tests.support.driver import NAMES
from tests.support.waiting import wait_for

WIRING = Wiring(
    {"cheat": 26, "undo": 21}, {"row1": 17, "row2": 27, "refused": 4}, buzzer=12
)


@pytest.fixture
def pins():
    with closing(MockFactory(pin_class=MockPWMPin)) as factory:
        yield factory


@pytest.fixture
def presses():
    return []


@pytest.fixture
def panel(pins, presses, monkeypatch):
    monkeypatch.setattr("hardware.panel.button.HOLD", 0.4)
    with closing(Panel(WIRING, presses.append, pins, {"undo": "menu"})) as panel:
        yield panel


def words_for(button, wire):
    """`wire` has a character for each 3 ms: `_` while it is pulled down."""
    looks = [button.look(level == "_", 0.003 * at) for at, level in enumerate(wire)]
    return [word for word in looks if word]


UP, DOWN = "-" * 15, "_" * 15


@pytest.mark.parametrize(
    ("wire", "count"),
    [
        ("-_-", 0),
        ("-__-" * 50, 0),
        ("-____-", 1),
        (f"-_-__-{DOWN}-_--_-{UP}", 1),
        (f"{DOWN}-----{DOWN}", 1),
        (f"{DOWN}{UP}{DOWN}", 2),
    ],
)
@pytest.mark.parametrize("when_held", [None, "menu"])
def test_a_glitch_is_no_press_and_a_bouncing_press_is_one(wire, count, when_held):
    assert words_for(Button("undo", when_held), wire + UP) == ["undo"] * count


def test_holding_a_button_gives_only_its_second_word():
    wire = "_" * 2000 + UP + DOWN + UP
    assert words_for(Button("undo", "menu"), wire) == ["menu", "undo"]


@pytest.mark.parametrize("idle_after", [0, 120])
def test_presses_come_from_the_pins(panel, pins, presses, monkeypatch, idle_after):
    monkeypatch.setattr("hardware.pace.IDLE_AFTER", idle_after)
    pins.pin(26).drive_low()
    pins.pin(26).drive_high()
    time.sleep(0.05)
    pins.pin(21).drive_low()
    wait_for(lambda: presses)
    pins.pin(26).drive_low()
    wait_for(lambda: presses == ["menu", "cheat"])


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_headers_chip_is_found_by_its_label(header, tmp_path, monkeypatch):
    labels = dict.fromkeys((0, 4, 10, 15), "gpio-brcmstb@107d508500")
    labels[header] = "pinctrl-rp1"
    for number in labels:
        (tmp_path / f"gpiochip{number}").touch()
    lgpio = mock.MagicMock(error=OSError, gpiochip_open=lambda number: number)
    lgpio.gpio_get_chip_info = lambda chip: [0, 54, f"gpiochip{chip}", labels[chip]]
    lgpio.gpio_get_mode.return_value = 0
    monkeypatch.setattr("hardware.header.DEVICES", tmp_path)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xD04170)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    with mock.patch.dict(sys.modules, lgpio=lgpio):
        Panel(Wiring({"pass": 20}), print).close()
        Device.pin_factory.close()
    assert lgpio.gpio_claim_input.call_args.args[:2] == (header, 20)
    lgpio.gpio_claim_alert.assert_not_called()


def test_a_new_cue_cuts_the_old_one_short(panel, pins):
    panel.show(Cue([Beat(600, 117, {"refused"})]))
    wait_for(lambda: pins.pin(12).frequency == 117 and pins.pin(4).state)
    panel.show(Cue(resting={"row2"}))
    wait_for(
        lambda: pins.pin(27).state and not pins.pin(4).state and not pins.pin(12).state
    )


def test_the_buzzer_can_play_every_tune(panel, pins):
    for pitch in sorted(
        {pitch for tune in (REFUSAL, DONE, *TUNES.values()) for pitch in tune}
    ):
        panel.show(Cue([Beat(600, pitch)]))
        wait_for(lambda pitch=pitch: pins.pin(12).frequency == pitch)


def test_a_busy_pin_is_named(panel, pins):
    with pytest.raises(DeviceFault, match="GPIO17 for the row1 light"):
        Panel(Wiring(lights={"row1": 17}), print, pins)


@pytest.mark.parametrize(
    ("wiring", "clash"),
    [
        (Wiring(buzzer=10), "GPIO10, set for the buzzer, is already used by SPI"),
        (Wiring({"pass": 15}), "the pass button, is already used by the UART"),
        (Wiring({"pass": 25}), "RC522's reset"),
        (
            Wiring({"pass": 5}, {"row1": 5}),
            "the row1 light, is already used by the pass button",
        ),
        (Wiring(buzzer=40), "not on the header"),
    ],
)
def test_a_clash_is_refused_by_name(wiring, clash):
    with pytest.raises(DeviceFault, match=clash):
        wiring.check(["rc522"])


@pytest.mark.parametrize(("bus", "pin"), [(1, 20), (4, 6), (5, 13), (6, 19)])
def test_another_spi_bus_takes_pins_of_the_panel(bus, pin):
    Wiring(buzzer=pin).check(["rc522"])
    with pytest.raises(DeviceFault, match=f"SPI bus {bus}"):
        Wiring(buzzer=pin).check([f"rc522:{bus}.0"])


def pitches(table):
    return tuple(beat.hertz for beat in cue_for(table.scene).beats if beat.hertz)


def test_every_seat_and_verdict_has_a_sound_of_its_own(table):
    table.start("6nimmt", NAMES, "10 30 50 70")
    sounds = [pitches(table.play(str(card)))[:1] for card in range(71, 81)]
    plays = [
        "1 honest",
        "1 cheat",
        "2 cheat",
        "ant honest",
        "2 honest",
        "2 2 cheat",
        "1 1 1 1",
        "1 1 1 2",
    ]
    sounds += [
        pitches(table.start("inchiki", words=f"i1 {play}"))[1:] for play in plays
    ]
    sounds += [
        pitches(table.type("nonsense")),
        pitches(table.start("6nimmt", NAMES[:2], "10 30 50 70 2 3 row1")),
    ]
    assert len(set(sounds)) == 20


def test_the_lights_follow_the_cards_and_offer_the_choice(table):
    table.start("6nimmt", words="10 30 50 70 71 11 31")
    lit = [
        light
        for beat in cue_for(table.scene).beats
        for light in beat.lights
        if light != "accepted"
    ]
    assert lit == ["row1", "row2", "row4"]
    table.start("6nimmt", NAMES[:2], "10 30 50 70 20 90", variant="professional")
    assert cue_for(table.scene).resting == {"row1", "row2"}
