"""The whole companion with nobody playing, beside `mfrc522`'s read loop."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import mean

from benchmarks.figures import Figure
from benchmarks.reader import (
    Load,
    WiredChip,
    cpu_figure,
    load_of,
    their_loop,
    transfers_figure,
)
from benchmarks.terminal import on_a_terminal
from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEvent
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.rc522 import SimulatedRc522

SECONDS, TURNS, FALLS_IDLE_WITHIN = 60, 4, 4
TAPS, TAP_LASTS = 1000, 0.15
WHOLE_PANEL = """
buzzer = 12
buttons = {row1=5, row2=6, row3=13, row4=19, cheat=26, honest=16, pass=20, undo=21}
lights = {row1=17, row2=27, row3=22, row4=23, accepted=24, refused=4}
"""


@contextmanager
def _companion(home: Path) -> Iterator[Callable[[float], Load]]:
    """Runs it on a terminal, and gives a way to measure it for some seconds."""
    (home / "settings.toml").write_text(WHOLE_PANEL)
    env = {"COMPANION_HOME": str(home)}
    with on_a_terminal("benchmarks.idle_table", env=env) as table:
        yield lambda seconds: Load(*table.order(seconds))


def _mean(loads: list[Load]) -> Load:
    return Load(*map(mean, zip(*loads, strict=True)))


def _loads(share: float) -> tuple[Load, Load]:
    """Ours and theirs, in turns."""
    chip, ours, theirs = WiredChip(), [], []
    with (
        tempfile.TemporaryDirectory() as home,
        _companion(Path(home)) as our_load_for,
        their_loop(chip) as their_poll,
    ):
        our_load_for(FALLS_IDLE_WITHIN)
        for _ in range(TURNS):
            ours.append(our_load_for(max(1, SECONDS * share / TURNS)))
            theirs.append(load_of(their_poll, chip, 1))
    return _mean(ours), _mean(theirs)


def _is_caught(seed: int) -> bool:
    """One tap after ten idle minutes, with a tenth of all exchanges lost."""
    clock, events = SimulatedClock(), list[ReaderEvent]()
    chip = SimulatedRc522(clock, seed=seed)
    chip.dropout = 0.1
    reader = Rc522(opener=chip.open, clock=clock)
    listener = Listener(reader, events.append, clock=clock.monotonic)
    clock.sleep(600)
    uid, placed = f"04A1{seed:08X}80", 600.5 + Random(seed).uniform(0, 0.1)
    clock.at(placed, partial(chip.place, uid))
    clock.at(placed + TAP_LASTS, partial(chip.lift, uid))
    while clock.monotonic() < placed + TAP_LASTS:
        clock.sleep(listener.step())
    return any(event.uid == uid for event in events)


def measure(share: float) -> list[Figure]:
    ours, theirs = _loads(share)
    taps = max(20, round(TAPS * share))
    caught = sum(map(_is_caught, range(taps)))
    return [
        cpu_figure(
            "Idle CPU of the whole companion",
            ours.share_of_a_core,
            theirs.share_of_a_core,
            50,
        ),
        transfers_figure(
            "Idle SPI transfers a second", ours.transfers, theirs.transfers, 200
        ),
        Figure(
            "150 ms taps on an idle reader",
            f"{caught:,} of {taps:,} caught",
            "all",
            caught == taps,
        ),
    ]
