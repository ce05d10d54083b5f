"""Readers that send no sticker's UID, need a login or more gain, or are changed."""

import json

import pytest

from companion.demo.hands import enrol_demo_decks
from companion.games.decks import Tag
from companion.storage.store import open_store
from hardware.simulated.serial_devices import SimulatedSketch
from hardware.simulated.tag import PHONE
from tests.support.driver import uid_of
from tests.support.far_chip import FarRc522
from tests.support.mosquitto import Mosquitto
from tests.support.process import Running
from tests.support.waiting import wait_for

PLAY = ("play", "6nimmt", "--players", "Ana,Ben", "--headless")
SECRET = "0B0DE378"


@pytest.fixture
def decks(home):
    with open_store(home, "write") as store:
        enrol_demo_decks(store.tags)
        store.tags.assign("08112233", [Tag("6nimmt", "08112233", "7", True)])


@pytest.fixture
def chip(tmp_path):
    return FarRc522(tmp_path / "tags")


def choose(table, view, *beginnings):
    for beginning in beginnings:
        while not view["menu"]["items"][view["menu"]["cursor"]].startswith(beginning):
            view = table.ask("next")
        view = table.ask("confirm")
    return view


def test_a_phone_is_named_once_and_never_enrolled(home, chip):
    enrol = ("deck", "enrol", "controls", "--headless", "--reader", "rc522")
    with Running(home, *enrol, env=chip.env) as table:
        table.next()
        chip.place(PHONE)
        assert "not a sticker" in table.next()["refused"]
        chip.place("6E8AE2B0")
        assert "refused" not in table.next()
    with open_store(home) as store:
        assert [tag.uid for tag in store.tags.everything()] == ["6E8AE2B0"]


def test_an_enrolled_tag_that_looks_like_a_phone_plays_through_a_thick_mat(
    home, decks, chip
):
    (home / "settings.toml").write_text('readers = ["rc522"]\nrc522_gain = 43')
    thick_mat = chip.env | {"SIMULATED_MAT_NEEDS_GAIN": "43"}
    with Running(home, *PLAY, env=thick_mat) as table:
        table.next()
        chip.place("08112233")
        assert table.next()["rows"][0] == [7]


def test_the_table_scan_and_doctor_explain_decimal_numbers_and_show_none(
    companion, home, tmp_path
):
    number = str(int(SECRET, 16))
    with SimulatedSketch(tmp_path / "port", lambda _: number, repeats_every=0.2) as pad:
        reader = ("--reader", f"lines:{pad.path}")
        pad.place(SECRET)
        with Running(home, *PLAY, *reader) as table:
            on_screen = [table.next(), table.next()][1]["refused"]
        with Running(home, "scan", "--json", *reader) as scan:
            scanned = json.dumps([scan.next(), scan.next()])
        doctor = companion("doctor", "--seconds", 10, *reader, status=1).stdout
    for told in (on_screen, scanned, doctor):
        assert "decimal numbers" in told
        assert "#decimal" in told
        assert number not in told


def test_the_brokers_login_reaches_every_command_and_is_never_shown(
    companion, home, decks, tmp_path
):
    with Mosquitto(tmp_path / "broker", {"table": "s3cret"}) as broker:
        spec = f"mqtt:127.0.0.1:{broker.port}/pads/one"
        (home / "settings.toml").write_text(
            "[mqtt]\nusername = 'table'\npassword = 's3cret'"
        )
        doctor = companion("doctor", "--seconds", 0.1, "--pad", spec).stdout
        assert f"ok    Reader {spec}" in doctor
        scanned = companion("scan", "--seconds", 0, "--reader", spec).stdout
        assert "ready" in scanned
        with Running(home, *PLAY, "--pad", f"{spec}/other") as table:
            table.next()
            choose(table, table.ask("menu"), "Home", "Readers")
            table.ask(spec)
            both = {f"{spec}: ready.", f"Seat 1, {spec}/other: ready."}
            wait_for(lambda: both <= set(table.ask("next")["menu"]["lines"]))
            table.ask("menu")
            broker.publish("pads/one", uid_of("44"), username="table")
            assert table.next()["rows"][0] == [44]
    assert "s3cret" not in doctor + scanned


def test_changing_the_readers_on_screen_counts_no_resting_card_again(
    home, decks, chip, tmp_path
):
    with (
        SimulatedSketch(tmp_path / "port") as sketch,
        Running(home, *PLAY, "--reader", "rc522", env=chip.env) as table,
    ):
        table.next()
        chip.place(uid_of("10"))
        table.next()
        chip.place(uid_of("undo"))
        assert table.next()["rows"][0] == []
        choose(table, table.ask("menu"), "Home", "Readers")

        def add(spec):
            table.ask(spec)
            wait_for(lambda: f"{spec}: ready." in table.ask("next")["menu"]["lines"])

        add(f"lines:{sketch.path}")
        choose(table, table.ask("next"), "Stop using a reader", "Stop using rc522")
        add("rc522:0.0")
        table.ask("menu")
        chip.place(uid_of("20"))
        assert table.next()["rows"] == [[20], [], [], []]
    with open_store(home) as store:
        assert store.journal.load().inputs == 3
