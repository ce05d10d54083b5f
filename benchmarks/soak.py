"""Many taps under dropout, noise, resets and unplugging."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.figures import Figure
from tests.support.soak import IN_A_SHARD, soak

TAPS = 100_000


def measure(share: float) -> list[Figure]:
    shards = range(max(1, round(TAPS * share / IN_A_SHARD)))
    with ProcessPoolExecutor() as pool:
        found = sum(pool.map(soak, shards), Counter[str]())
    faults = {kind: found[kind] for kind in ("doubled", "invented", "missed")}
    counts = ", ".join(f"{count} {kind}" for kind, count in faults.items())
    return [
        Figure(
            f"{found['taps']:,} taps, with {found['outages']:,} outages",
            f"{counts} of {found['owed']:,} that lay 150 ms",
            "none",
            not any(faults.values()),
        )
    ]
