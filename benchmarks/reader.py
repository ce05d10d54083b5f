"""Our RC522 driver beside `mfrc522`'s own read loop, on the same simulated chip."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from statistics import median
from typing import NamedTuple

from benchmarks.figures import Figure
from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEvent, ReaderEventKind
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.stock import stock_mfrc522

BYTE_TIME = 8e-6  # at 1 MHz
IDLE_SECONDS, TAPS = 10, 300
#: One turn of a read loop. It says whether a tag was reported.
Poll = Callable[[], bool]


class Arrival(NamedTuple):
    at: float
    uid: str


class Load(NamedTuple):
    """What running costs, each second."""

    transfers: float
    share_of_a_core: float


class Profile(NamedTuple):
    transfers: float
    share_of_a_core: float
    #: The median, for a 7-byte tag.
    delay: float


class WiredChip(SimulatedRc522):
    """Each transfer keeps the processor for as long as its bytes are on the wire."""

    arriving: Arrival | None = None

    def xfer2(self, data: list[int], /) -> list[int]:
        began = time.perf_counter()
        if self.arriving and began >= self.arriving.at:
            self.place(self.arriving.uid)
            self.arriving = None
        answer = super().xfer2(data)
        while time.perf_counter() < began + BYTE_TIME * len(data):
            pass
        return answer


@contextmanager
def their_loop(chip: WiredChip) -> Iterator[Poll]:
    with stock_mfrc522(chip) as package:
        reader = package.SimpleMFRC522()
        yield lambda: bool(reader.read_id_no_block())


@contextmanager
def _ours(chip: WiredChip) -> Iterator[Poll]:
    events: list[ReaderEvent] = []

    def poll() -> bool:
        events.clear()
        listener.step()
        return any(event.event is ReaderEventKind.ARRIVED for event in events)

    with stock_mfrc522(chip):
        listener = Listener(Rc522(), events.append)
        yield poll


def load_of(poll: Poll, chip: WiredChip, seconds: float) -> Load:
    """The load of this whole process, while it calls `poll` for that long."""
    transfers, cpu, began = chip.transfers, time.process_time(), time.perf_counter()
    while (lasted := time.perf_counter() - began) < seconds:
        poll()
    transfers, cpu = chip.transfers - transfers, time.process_time() - cpu
    return Load(transfers / lasted, cpu / lasted)


def _delay(poll: Poll, chip: WiredChip, arrival: Arrival) -> float:
    chip.arriving = arrival
    while not poll():
        if time.perf_counter() > arrival.at + 5:
            raise TimeoutError("a tag was never read")
    delay = time.perf_counter() - arrival.at
    chip.lift(arrival.uid)
    return delay


@cache
def profile(ours: bool, share: float) -> Profile:
    chip, luck, delays = WiredChip(), Random(1), []
    loop = _ours if ours else their_loop
    with loop(chip) as poll:
        load_of(poll, chip, 0.5)  # to warm up
        load = load_of(poll, chip, max(1, IDLE_SECONDS * share))
        for tap in range(max(20, round(TAPS * share))):
            at = time.perf_counter() + luck.uniform(0.04, 0.14)
            delays.append(_delay(poll, chip, Arrival(at, f"04A1{tap:08X}80")))
    return Profile(load.transfers, load.share_of_a_core, median(delays))


def transfers_figure(title: str, ours: float, theirs: float, times: int) -> Figure:
    value = f"{ours:,.0f} against {theirs:,.0f}: 1/{theirs / ours:.0f}"
    return Figure(title, value, f"at most 1/{times}", times * ours <= theirs)


def cpu_figure(title: str, ours: float, theirs: float, times: int) -> Figure:
    value = f"{ours:.1%} against {theirs:.0%} of a core: 1/{theirs / ours:.0f}"
    return Figure(title, value, f"at most 1/{times}", times * ours <= theirs)


def measure(share: float) -> list[Figure]:
    ours, theirs = profile(True, share), profile(False, share)
    delays = f"{1000 * ours.delay:.1f} ms against {1000 * theirs.delay:.1f} ms"
    return [
        transfers_figure(
            "SPI transfers a second between taps", ours.transfers, theirs.transfers, 50
        ),
        cpu_figure(
            "Driver's CPU between taps",
            ours.share_of_a_core,
            theirs.share_of_a_core,
            20,
        ),
        Figure(
            "Median delay, tag to event",
            f"{delays}: {ours.delay / theirs.delay:.2f}",
            "at most 1; aim 0.5",
            ours.delay <= theirs.delay,
        ),
    ]
