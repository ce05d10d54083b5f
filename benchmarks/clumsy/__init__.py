"""A clumsy table: simulated players slip, and mend what the companion makes them see.

`nimmt` and `inchiki` hold the rates of the slips. The same players, with the same
seeds, play with and without `careful`.
"""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.clumsy import inchiki, nimmt
from benchmarks.clumsy.station import Station
from benchmarks.clumsy.tally import Tally
from benchmarks.figures import Figure
from companion.storage.store import open_store

GAMES_OF_EACH_KIND, GAMES_IN_A_JOB = 1000, 25
#: The share of the games that players who are also `watchful` play.
WATCHFUL_SHARE = 0.25
KINDS = {"6 nimmt!": nimmt, "Inchiki": inchiki}
#: Every tap is synced to the disk, which is not what is measured here.
IN_MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


@dataclass(frozen=True)
class Evening:
    """Who plays what, and on which readers."""

    kind: str
    careful: bool
    watchful: bool = False
    station: type[Station] = Station

    def play(self, games: int) -> Tally:
        seeds = range(games)
        jobs = [seeds[at : at + GAMES_IN_A_JOB] for at in seeds[::GAMES_IN_A_JOB]]
        total = Tally()
        with ProcessPoolExecutor() as pool:
            for tally in pool.map(self.play_seeds, jobs):
                total.add(tally)
        return total

    def play_seeds(self, seeds: range) -> Tally:
        kind, tally = KINDS[self.kind], Tally()
        options = {
            "rounds": str(kind.ROUNDS),
            "careful": "yes" if self.careful else "no",
        }
        with (
            tempfile.TemporaryDirectory(dir=IN_MEMORY) as home,
            open_store(Path(home), "play") as store,
        ):
            station = self.station(store, kind.GAME, tally)
            for seed in seeds:
                station.start(kind.PLAYERS, options)
                for number in range(1, kind.ROUNDS + 1):
                    luck = Random(f"{seed}/{number}")
                    kind.ClumsyRound(station, luck, self.watchful).play(number)
        return tally


def measure(share: float) -> Iterator[Figure]:
    games = max(1, round(GAMES_OF_EACH_KIND * share))
    for kind in KINDS:
        careful, plain = (Evening(kind, each).play(games) for each in (True, False))
        yield from compare(f"Clumsy {kind}", careful, plain)
        fewer = max(1, round(games * WATCHFUL_SHARE))
        careful, plain = (
            Evening(kind, each, True).play(fewer) for each in (True, False)
        )
        yield Figure(
            f"Clumsy {kind}, if the players also look when a round should be over: "
            "wrong rounds; inputs mending a game",
            f"{_wrong(careful)}; {_spent(careful)} ({_wrong(plain)}; {_spent(plain)})",
            "none",
            met=True,
        )


def compare(title: str, careful: Tally, plain: Tally) -> Iterator[Figure]:
    """Each value is the careful table's, with the plain one's in brackets."""

    def figure(
        measure: str,
        value: Callable[[Tally], str],
        target: str = "none",
        met: bool = True,
    ) -> Figure:
        both = f"{value(careful)} ({value(plain)})"
        return Figure(f"{title}: {measure}", both, target, met)

    yield figure(
        f"slips among the taps of {careful.games} games, careful (and not)",
        lambda tally: f"{tally.slips.total() / tally.taps:.1%}",
    )
    yield figure(
        "rounds with a wrong score",
        _wrong,
        "a tenth as many",
        careful.wrong_rounds * 10 <= plain.wrong_rounds,
    )
    yield figure("rounds scored by a rescue", lambda tally: str(tally.rescued_rounds))
    yield figure(
        "inputs a repair, median",
        lambda tally: f"{median(tally.repairs or [0]):g}",
        "at most 3",
        median(careful.repairs or [0]) <= 3,
    )
    yield figure("inputs mending, a game", _spent)
    yield figure(
        "real cards tapped in repairs, a game",
        lambda tally: f"{tally.cards_in_repairs / tally.games:.1f}",
    )
    yield figure(
        "needless questions a game",
        lambda tally: f"{tally.needless_questions / tally.games:.2f}",
        "under 1",
        careful.needless_questions < careful.games,
    )
    yield figure(
        "routine Confirms a game",
        lambda tally: f"{tally.routine_confirms / tally.games:.1f}",
    )


def _wrong(tally: Tally) -> str:
    return f"{tally.wrong_rounds} of {tally.rounds}"


def _spent(tally: Tally) -> str:
    return f"{sum(tally.repairs) / tally.games:.1f}"
