"""Our RC522 driver beside `mfrc522`'s own read loop, on the same simulated chip."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from random import Random
from statistics import median

from benchmarks.figures import Figure
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEvent
from hardware.readers.watch import Listener
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.stock import stock_mfrc522

BYTE_TIME = 8e-6  # at 1 MHz
IDLE_SECONDS, TAPS = 10, 300
#: One turn of a read loop. It says whether a tag was reported.
Poll = Callable[[], bool]


class WiredChip(SimulatedRc522):
    """Each transfer keeps the processor for as long as its bytes are on the wire."""

    arriving: tuple[float, str] | None = None

    def xfer2(self, data: list[int], /) -> list[int]:
        began = time.perf_counter()
        if self.arriving and began >= self.arriving[0]:
            self.place(self.arriving[1])
            self.arriving = None
        answer = super().xfer2(data)
        while time.perf_counter() < began + BYTE_TIME * len(data):
            pass
        return answer


@contextmanager
def _theirs(chip: WiredChip) -> Iterator[Poll]:
    with stock_mfrc522(chip) as package:
        reader = package.SimpleMFRC522()
        yield lambda: bool(reader.read_id_no_block())


@contextmanager
def _ours(chip: WiredChip) -> Iterator[Poll]:
    events: list[ReaderEvent] = []

    def poll() -> bool:
        events.clear()
        listener.step()
        return any(event.event == "arrived" for event in events)

    with stock_mfrc522(chip):
        listener = Listener(Rc522(), events.append)
        yield poll


def _run_for(poll: Poll, seconds: float) -> None:
    until = time.perf_counter() + seconds
    while time.perf_counter() < until:
        poll()


@cache
def profile(ours: bool, share: float) -> tuple[float, float, float]:
    """Idle transfers a second, idle share of a core, and the median delay for a 7-byte tag."""
    chip, luck, delays = WiredChip(), Random(1), []
    with (_ours if ours else _theirs)(chip) as poll:
        _run_for(poll, 0.5)
        transfers, cpu, began = chip.transfers, time.process_time(), time.perf_counter()
        _run_for(poll, max(1, IDLE_SECONDS * share))
        lasted = time.perf_counter() - began
        transfers, cpu = chip.transfers - transfers, time.process_time() - cpu
        for tap in range(max(20, round(TAPS * share))):
            placed, uid = (
                time.perf_counter() + luck.uniform(0.04, 0.14),
                f"04A1{tap:08X}80",
            )
            chip.arriving = (placed, uid)
            while not poll():
                if time.perf_counter() > placed + 5:
                    raise TimeoutError("a tag was never read")
            delays.append(time.perf_counter() - placed)
            chip.lift(uid)
    return transfers / lasted, cpu / lasted, median(delays)


def measure(share: float) -> list[Figure]:
    (transfers, cpu, delay), (their_transfers, their_cpu, their_delay) = (
        profile(True, share),
        profile(False, share),
    )
    return [
        Figure(
            "Idle SPI transfers a second",
            f"{transfers:,.0f} against {their_transfers:,.0f}: 1/{their_transfers / transfers:.0f}",
            "at most 1/50; aim 1/100",
            50 * transfers <= their_transfers,
        ),
        Figure(
            "Idle CPU",
            f"{cpu:.1%} against {their_cpu:.0%} of a core: 1/{their_cpu / cpu:.0f}",
            "at most 1/20",
            20 * cpu <= their_cpu,
        ),
        Figure(
            "Median delay, tag to event",
            f"{1000 * delay:.1f} ms against {1000 * their_delay:.1f} ms: {delay / their_delay:.2f}",
            "at most 1; aim 0.5",
            delay <= their_delay,
        ),
    ]
