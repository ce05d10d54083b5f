"""The benchmark's figures. Each value is the careful table's, then the plain one's."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from statistics import median

from benchmarks.figures import Figure
from benchmarks.people.games import GAMES, Sitting
from benchmarks.people.manners import KINDS, NO_SLIPS
from benchmarks.people.tally import Tally

#: Of each game, on each kind of reader, shared evenly among the kinds of table.
GAMES_OF_EACH = 1000
READERS = {False: "one reader", True: "pads"}
SITTINGS = [Sitting(*each) for each in product(GAMES, READERS, KINDS, (True, False))]


@dataclass(frozen=True)
class Pair:
    """The same games at the two tables."""

    title: str
    careful: Tally
    plain: Tally

    def figure(
        self,
        measure: str,
        value: Callable[[Tally], object],
        target: str = "none",
        met: bool = True,
    ) -> Figure:
        both = f"{value(self.careful)} ({value(self.plain)})"
        return Figure(f"{self.title}: {measure}", both, target, met)


def measure(share: float) -> Iterator[Figure]:
    seeds = range(max(1, round(GAMES_OF_EACH * share / len(KINDS))))
    with ProcessPoolExecutor() as pool:
        tallies = pool.map(partial(Sitting.play, seeds=seeds), SITTINGS)
    return figures(dict(zip(SITTINGS, tallies, strict=True)))


def figures(tallies: Mapping[Sitting, Tally]) -> Iterator[Figure]:
    for game, has_pads in product(GAMES, READERS):
        title = f"{game}, {READERS[has_pads]}"
        pairs = {
            kind: Pair(
                f"{title}, {kind}",
                tallies[Sitting(game, has_pads, kind, careful=True)],
                tallies[Sitting(game, has_pads, kind, careful=False)],
            )
            for kind in KINDS
        }
        yield from without_slips(pairs.pop(NO_SLIPS))
        for pair in pairs.values():
            is_no_worse = pair.careful.wrong <= pair.plain.wrong
            yield pair.figure("wrong rounds", _wrong, "no more than plain", is_no_worse)
        careful = sum((pair.careful for pair in pairs.values()), Tally())
        plain = sum((pair.plain for pair in pairs.values()), Tally())
        yield from with_slips(Pair(f"{title}, all but {NO_SLIPS}", careful, plain))


def without_slips(pair: Pair) -> Iterator[Figure]:
    careful = pair.careful
    yield pair.figure("wrong rounds", _wrong, "0", not careful.wrong)
    yield pair.figure(
        "extra taps", lambda tally: tally.extra_taps, "0", not careful.extra_taps
    )
    yield pair.figure("needless questions a game", _needless)
    yield pair.figure(
        "inputs after a deal and at a win, a game",
        lambda tally: f"{tally.routine_inputs / tally.games:.1f}",
    )


def with_slips(pair: Pair) -> Iterator[Figure]:
    careful, plain = pair.careful, pair.plain
    is_a_third = careful.wrong * 3 <= plain.wrong
    yield pair.figure("wrong rounds", _wrong, "a third of plain", is_a_third)
    yield pair.figure("of those, never ended", lambda tally: tally.stuck)
    yield pair.figure(
        "slips and habits a game",
        lambda tally: f"{tally.lapses.total() / tally.games:.1f}",
    )
    yield pair.figure(
        "repairs a game", lambda tally: f"{len(tally.repair_inputs) / tally.games:.1f}"
    )
    yield pair.figure(
        "inputs a repair, median",
        lambda tally: f"{_median(tally.repair_inputs):g}",
        "3",
        _median(careful.repair_inputs) <= 3,
    )
    yield pair.figure(
        "the same with playing cards", lambda tally: f"{_median(tally.repair_taps):g}"
    )
    yield pair.figure(
        "taps in repairs, a game",
        lambda tally: f"{sum(tally.repair_taps) / tally.games:.1f}",
    )
    yield pair.figure("needless questions a game", _needless)
    yield pair.figure("rescued rounds", _rescues)
    yield pair.figure(
        "offered repairs that contradict what was tapped",
        lambda tally: f"{tally.contradicting_offers} of {tally.offers}",
        "0",
        not careful.contradicting_offers + plain.contradicting_offers,
    )


def _wrong(tally: Tally) -> str:
    return f"{tally.wrong} of {tally.rounds}"


def _needless(tally: Tally) -> str:
    return f"{tally.needless_questions / tally.games:.2f}"


def _median(numbers: list[int]) -> float:
    return median(numbers or [0])


def _rescues(tally: Tally) -> str:
    taps = tally.rescue_taps / max(1, tally.rescued)
    return f"{tally.rescued} at {taps:.0f} taps, {tally.rescued_yet_wrong} still wrong"
