"""Many taps under dropout, noise, resets and unplugging."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.figures import Figure
from tests.support.soak import IN_A_SHARD, soak

TAPS = 100_000


def measure(share: float) -> list[Figure]:
    with ProcessPoolExecutor() as pool:
        found = sum(
            pool.map(soak, range(max(1, round(TAPS * share / IN_A_SHARD)))),
            Counter[str](),
        )
    result = "{doubled} doubled, {invented} invented, {missed} missed of {owed:,} that lay 150 ms".format_map(
        found
    )
    faults = found["doubled"] + found["invented"] + found["missed"]
    return [
        Figure(
            f"{found['taps']:,} taps, with {found['outages']:,} outages",
            result,
            "none",
            not faults,
        )
    ]
