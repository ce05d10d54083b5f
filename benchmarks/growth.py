"""What a long game costs against a short one."""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure
from companion.engine.inputs import Card, Control, Counts, Input
from companion.formats.record import replay_record
from companion.games.setup import make_setup
from companion.scene.as_json import view_json
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.router import InputRouter
from companion.table.session import Session
from tests.support.driver import FakeProcess

FEW_ROUNDS, MANY_ROUNDS = 1000, 10_000
EARLY_ROUND, LATE_ROUND = 4, 400
PLAYERS = ("Ana", "Ben", "Cho")
MOST_FOR_TEN_TIMES, MOST_FOR_A_LATE_TAP = 12, 1.2


def measure(share: float) -> Iterator[Figure]:
    few, many = (partial(_replay, rounds) for rounds in (FEW_ROUNDS, MANY_ROUNDS))
    short, long = _medians(few, many, max(3, round(15 * share)), time.process_time)
    what = f"Replaying {MANY_ROUNDS:,} rounds, against {FEW_ROUNDS:,}"
    yield _ratio(f"{what}: processor time", long, short, "ms", MOST_FOR_TEN_TIMES)
    yield _ratio(f"{what}: memory", _peak(many), _peak(few), "MB", MOST_FOR_TEN_TIMES)
    yield _late_tap(turns=max(20, round(400 * share)))


def _replay(rounds: int) -> None:
    headings = ["game: 6nimmt", "players: Ana, Ben, Cho", f"options: rounds={rounds}"]
    timeline = replay_record([*headings, *["totals=5/0/9"] * rounds])
    assert view_json(timeline.view())["finished"]


def _late_tap(turns: int) -> Figure:
    """From the input, through the journal, to the scene."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_store(Path(folder, "early"), "play") as early_store,
        open_store(Path(folder, "late"), "play") as late_store,
    ):
        early, late = _medians(
            _tapper(Session(early_store, FakeProcess()), EARLY_ROUND),
            _tapper(Session(late_store, FakeProcess()), LATE_ROUND),
            turns,
            time.perf_counter,
        )
    what = f"A tap and its undo in round {LATE_ROUND}, against round {EARLY_ROUND}"
    return _ratio(what, late, early, "ms", MOST_FOR_A_LATE_TAP)


def _tapper(session: Session, round_number: int) -> Callable[[], None]:
    router = InputRouter(session, lambda _scene: None, lambda _seconds, _job: None)
    session.carry_out(Start(make_setup("6nimmt", PLAYERS, {"rounds": "1000"})))
    for _ in range(round_number - 1):
        router.press(Input(Counts("totals", (5, 0, 9))))

    def tap() -> None:
        router.press(Input(Card("10")))
        router.press(Input(Control.UNDO))

    tap()
    assert session.state().match.round_number == round_number
    return tap


def _medians(
    first: Callable[[], None],
    second: Callable[[], None],
    turns: int,
    clock: Callable[[], float],
) -> tuple[float, float]:
    """In milliseconds. They take turns, so that a busy moment falls on both."""
    firsts, seconds = [], []
    for _ in range(turns):
        firsts.append(_milliseconds(first, clock))
        seconds.append(_milliseconds(second, clock))
    return statistics.median(firsts), statistics.median(seconds)


def _milliseconds(work: Callable[[], None], clock: Callable[[], float]) -> float:
    began = clock()
    work()
    return (clock() - began) * 1000


def _peak(work: Callable[[], None]) -> float:
    """In megabytes, of what Python allocates meanwhile."""
    tracemalloc.start()
    work()
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def _ratio(what: str, large: float, small: float, unit: str, most: float) -> Figure:
    ratio = large / small
    value = f"{large:.2f} {unit} against {small:.2f} {unit}: {ratio:.2f}"
    return Figure(what, value, f"at most {most}", ratio <= most)
