"""Devices that say when a tag is lifted: our pads, and other people's firmware."""

import pytest

from companion.table.reader_events import SETTLING_TIME
from hardware.readers.lines import Lines
from hardware.readers.listener import Listener
from hardware.readers.messages import read_message
from hardware.readers.specs import make_reader
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.serial_devices import SimulatedSerialPad, SimulatedSketch
from tests.support.watching import Watching

A, B, PHONE = "5A17C39E", "04A1B2C3D4E580", "08112233"


def lying(uid=""):
    return f'{{"lying":"{uid}"}}'


class Scripted(Lines):
    """Prints these lines, and is silent for the seconds between them."""

    def __init__(self, script, clock):
        super().__init__("pad", "no port")
        self._clock, self.moments = clock, []
        for step in script:
            is_a_line = isinstance(step, str)
            self.moments += [step] if is_a_line else [""] * round(step / 0.05)

    def open(self):
        pass

    def listen(self):
        self._clock.sleep(0.05)
        moment = self.moments.pop(0)
        if moment == "unplugged":
            raise OSError
        return read_message(moment.encode())


def events_of(*script, resting=()):
    clock, events = SimulatedClock(), []
    reader = Scripted(script, clock)
    listener = Listener(reader, events.append, resting, clock.monotonic)
    while reader.moments:
        listener.step()
    return [
        (event.event, event.uid if event.present is None else set(event.present))
        for event in events
    ]


def test_a_card_stays_until_the_pad_says_otherwise():
    assert events_of(lying(), 1, lying(A), 60) == [("ready", set()), ("arrived", A)]
    assert events_of(lying(), 1, lying(A), 1, lying(), 0.5)[-1] == ("left", A)


@pytest.mark.parametrize(("away", "taps"), [(0.2, 1), (0.4, 2)])
def test_one_missed_poll_is_no_second_tap(away, taps):
    events = events_of(1, lying(A), 1, lying(), away, lying(A))
    assert events.count(("arrived", A)) == taps


def test_a_card_that_one_poll_has_heard_is_gone_before_the_pads_count_as_still():
    poll, spare = 0.2, 0.1
    events = events_of(1, lying(A), poll, lying(), SETTLING_TIME - poll - spare)
    assert events[-1] == ("left", A)


def test_a_first_removal_is_no_tap_and_shows_that_the_pad_senses_lifting():
    assert events_of(1, A, 2, f"not:{A}", 2, A, 60) == [
        ("ready", None),
        ("arrived", A),
        ("left", A),
        ("ready", set()),
        ("arrived", A),
    ]


def test_a_card_that_is_swapped_with_no_word_of_removal_has_left():
    assert events_of(1, f"not:{B}", A, 5, B, 5)[-2:] == [("arrived", B), ("left", A)]


def test_a_card_that_went_during_an_outage_has_left():
    assert events_of(1, f"not:{B}", A, 1, "unplugged", 2)[-1] == ("left", A)


def test_a_card_that_lay_there_before_a_restart_is_present_and_no_tap():
    assert events_of(1, lying(A), 5, resting=[A]) == [("ready", {A})]


def test_a_card_that_a_sketch_repeats_counts_once_even_across_a_restart():
    repeated = (A, 1, A, 1, A, 2)
    assert events_of(1, *repeated)[1:] == [("arrived", A), ("left", A)]
    assert events_of(1, *repeated, resting=[A])[1:] == [("left", A)]


def test_of_two_cards_only_the_one_that_is_lifted_leaves():
    events = events_of(lying(), 1, f'{{"lying":["{A}","{B}"]}}', 5, lying(B), 5)
    assert events[1:] == [("arrived", A), ("arrived", B), ("left", A)]


def test_a_phone_on_a_pad_is_no_card():
    assert events_of(lying(), 1, lying(PHONE), 1)[1:] == [("no-sticker", None)]


def test_our_serial_pad_senses_lifting_and_hears_a_card_laid_while_unplugged(tmp_path):
    with (
        SimulatedSerialPad(tmp_path / "port") as pad,
        Watching(make_reader(f"lines:{pad.path}")) as seen,
    ):
        pad.place(A)
        seen.until("arrived")
        pad.unplug()
        seen.until("lost")
        pad.lift(A)
        pad.place(B)
        pad.plug()
        assert seen.until("ready").last.present is not None
        assert seen.until("left").last.uid == A
        assert seen.arrivals(2) == [A, B]


def test_a_readers_name_may_say_that_it_sends_decimal_numbers(tmp_path):
    with (
        SimulatedSketch(tmp_path / "port", prints=lambda uid: int(uid, 16)) as sketch,
        Watching(make_reader(f"lines:{sketch.path}@9600#decimal")) as seen,
    ):
        seen.until("ready")
        sketch.place(A)
        assert seen.arrivals(1) == [A]
