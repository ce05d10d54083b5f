"""A tap at a table whose broker is stalled, against one at a table in no club.

Both are real processes, which take the same inputs by turns. An input is timed from
standard input to the printed view: a reader's own time would only flatter the ratio.
"""

import statistics
import tempfile
import time
from itertools import cycle
from pathlib import Path
from random import Random

from benchmarks.figures import Figure
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from tests.support.mosquitto import Mosquitto
from tests.support.process import Running
from tests.support.script import script

TAPS, TARGET = 600, 1.1
PLAYERS = ("Ana", "Ben", "Cho", "Dev")
#: Long enough for the table to publish into a dead connection, give up on it, and
#: hang in the next attempt.
STALL_SECONDS = 15.0
#: Around the publisher's own delay, so that some taps land while it works.
LONGEST_PAUSE = 0.06


def measure(share: float) -> list[Figure]:
    game, taps, luck = next(iter(GAMES)), max(40, round(TAPS * share)), Random(1)
    words, _ = script(make_setup(game, PLAYERS, {"rounds": "20"}), seed=1)
    play = ["play", game, "--players", ",".join(PLAYERS), "--option", "rounds=20"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Mosquitto(Path(scratch, "broker")) as broker,
        Running(Path(scratch, "alone"), *play, "--headless") as alone,
        Running(
            Path(scratch, "member"),
            *(*play, "--headless", "--club", str(broker.address), "--table", "1"),
        ) as member,
    ):
        times: dict[Running, list[float]] = {alone: [], member: []}
        for table in times:
            table.next()
        orders, to_play = cycle([(alone, member), (member, alone)]), words[:taps]
        while to_play:
            time.sleep(3)  # the table connects
            with broker.stalled():
                until = time.monotonic() + STALL_SECONDS
                while to_play and time.monotonic() < until:
                    word = to_play.pop(0)
                    for table in next(orders):
                        time.sleep(luck.uniform(0, LONGEST_PAUSE))
                        times[table].append(_timed(table, word))
    stalled, plain = statistics.median(times[member]), statistics.median(times[alone])
    slow = [statistics.quantiles(times[each], n=20)[-1] for each in (member, alone)]
    return [
        Figure(
            f"A tap with the broker stalled, against no club (median of {taps})",
            f"{stalled / plain:.2f} ({stalled:.2f} ms against {plain:.2f} ms; "
            "95th percentiles {:.2f} and {:.2f})".format(*slow),
            f"at most {TARGET}",
            stalled / plain <= TARGET,
        )
    ]


def _timed(table: Running, word: str) -> float:
    began = time.perf_counter()
    view = table.ask(word)
    took = time.perf_counter() - began
    assert "refused" not in view, view["refused"]
    return 1000 * took
