"""PC/SC readers, through a real pcscd with virtual cards."""

import sys

import pytest

from hardware.faults import DeviceFault
from hardware.readers.specs import make_reader, make_readers
from hardware.readers.trouble import Trouble
from hardware.simulated.vpcd import VirtualCards
from tests.support.pcscd import Pcscd
from tests.support.watching import Watching

A, B = "5A17C39E", "04A1B2C3D4E580"


@pytest.fixture
def cards():
    with VirtualCards() as cards:
        yield cards


@pytest.fixture
def daemon(cards):
    with Pcscd({"ACS ACR122U": cards}) as daemon:
        yield daemon


@pytest.fixture
def seen(daemon):
    with Watching(make_reader("pcsc")) as seen:
        yield seen.until("ready")


def test_a_card_arrives_once_and_leaves_when_lifted(cards, seen):
    slot = cards.slots[0]
    slot.place(A)
    seen.until("arrived")
    slot.place(B)  # too quickly for the daemon to notice
    seen.arrivals(2)
    slot.lift(B)
    assert [seen.until("left").last.uid for _ in range(2)] == [A, B]
    assert seen.arrivals(2) == [A, B]


def test_a_reader_is_chosen_by_part_of_its_name(cards, daemon):
    cards.slots[0].place(A)
    cards.slots[1].place(B)
    with Watching(make_reader("pcsc:acr122u 00 01")) as seen:
        assert seen.arrivals(1) == [B]
    with pytest.raises(DeviceFault, match="name one of: ACS ACR122U 00 00, ACS"):
        make_reader("pcsc:Omnikey").open()


def test_a_resting_card_outlasts_the_daemons_restart(cards, daemon, seen):
    cards.slots[0].place(A)
    seen.until("arrived")
    daemon.stop()
    assert "daemon is not running" in seen.until("lost").fault
    daemon.start()
    assert seen.until("ready").last.present == {A}
    cards.slots[0].place(B)
    assert seen.arrivals(2) == [A, B]


def test_another_reader_does_not_stand_in_for_one_that_has_gone(cards):
    with VirtualCards() as others, Pcscd({"Ana": cards, "Ben": others}) as daemon:
        reader = make_reader("pcsc")
        reader.open()
        reader.close()
        daemon.stop()
        del daemon.readers["Ana"]
        daemon.start()
        with pytest.raises(DeviceFault, match="is gone"):
            reader.open()


def test_a_card_that_tells_no_uid_is_reported(cards, seen):
    cards.slots[0].tells_uid = False
    cards.slots[0].place(A)
    assert seen.until("unreadable").last.trouble is Trouble.NO_UID
    assert seen.arrivals(0) == []


def test_what_is_missing_is_named_with_its_remedy(monkeypatch):
    reader = make_reader("pcsc")
    with Pcscd({}), pytest.raises(DeviceFault, match=r"No PC/SC reader.*Plug it in"):
        reader.open()
    with pytest.raises(DeviceFault, match=r"not running.*apt install pcscd"):
        reader.open()
    monkeypatch.setitem(sys.modules, "smartcard.scard", None)
    with pytest.raises(DeviceFault, match="python3-pyscard"):
        reader.open()


def test_a_reader_is_named_once():
    with pytest.raises(DeviceFault, match="same device"):
        make_readers(["pcsc:ACR", "pcsc:acr"])
    with pytest.raises(DeviceFault, match="pcsc:NAME"):
        make_reader("pcsc: ")
