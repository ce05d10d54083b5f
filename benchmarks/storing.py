"""What checked storage costs a tap: against the first release, and late in a game."""

import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from benchmarks.screen import measured_table
from companion.games.setup import make_setup
from companion.storage.store import open_store
from tests.support.records import move
from tests.support.released import released_checkout

TAPS, TURNS, SIZE = 400, 10, (100, 30)
EARLY, LATE = 4, 400
MOST = 1.2


def measure(share: float) -> list[Figure]:
    taps = max(2 * TURNS, round(TAPS * share))
    return [*_against_the_release(taps), _late_in_a_game(taps)]


def _against_the_release(taps: int) -> list[Figure]:
    """The two tables take turns, so that a busy spell of the machine hits both."""
    with (
        released_checkout() as released,
        measured_table(SIZE) as (order_now, _),
        measured_table(SIZE, checkout=released) as (order_then, _),
    ):
        now, then = [], []
        for _turn in range(TURNS):
            now += order_now("delays", taps // TURNS)
            then += order_then("delays", taps // TURNS)
    now_from_tap, now_from_event = zip(*now, strict=True)
    then_from_tap, then_from_event = zip(*then, strict=True)
    against = "against the first release"
    return [
        _ratio(f"Median tap to screen, {against}", now_from_tap, then_from_tap),
        _ratio("The same from the reader's event", now_from_event, then_from_event),
    ]


def _late_in_a_game(taps: int) -> Figure:
    setup = make_setup("6nimmt", ["Ana", "Ben", "Cho", "Dev"], {"rounds": "1000"})
    seconds: dict[int, list[float]] = {EARLY: [], LATE: []}
    with tempfile.TemporaryDirectory() as home, open_store(Path(home), "play") as store:
        games = {}
        for number in seconds:
            games[number] = store.journal.start(setup)
            for word in ["totals=0/0/0/0"] * (number - 1) + ["10"]:
                games[number] = store.journal.append(games[number], move(word))
        for word in ("20", "undo") * (taps // 2):
            for number, game in games.items():
                began = time.perf_counter()
                games[number] = store.journal.append(game, move(word))
                seconds[number].append(time.perf_counter() - began)
    name = f"Storing a tap in round {LATE}, against round {EARLY}"
    return _ratio(name, seconds[LATE], seconds[EARLY])


def _ratio(name: str, ours: Sequence[float], others: Sequence[float]) -> Figure:
    one, other = median(ours), median(others)
    result = f"{1000 * one:.2f} ms against {1000 * other:.2f} ms: {one / other:.2f}"
    return Figure(name, result, f"at most {MOST}", one <= MOST * other)
