"""From a tap to the painted screen, and the memory that it takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.figures import Figure
from benchmarks.terminal import on_a_terminal
from tests.support.released import released_checkout

TAPS, TURNS, MEMORY_TAPS, IDLE_SECONDS = 400, 10, 10_000, 30
SLOWEST, MOST_MEGABYTES = 1.5, 90
#: What the allocator may add after warming up, and still count as flat.
FLAT_WITHIN = 2.0


@contextmanager
def measured_table(
    size: tuple[int, int], web: str = "", checkout: Path | None = None
) -> Iterator[tuple[Callable[[str, int], Any], str]]:
    """Gives a way to send it orders, and its pairing link."""
    module = "benchmarks.screen_table"
    with on_a_terminal(module, web, size=size, checkout=checkout) as table:
        link = table.reply()
        table.order("delays", 5)
        yield table.order, link


def _painting(size: tuple[int, int], share: float) -> list[Figure]:
    """Both tables take the same taps in turns, so that other load hits them alike."""
    taps = max(5, round(TAPS * share / TURNS))
    now: list[float] = []
    then: list[float] = []
    with (
        released_checkout() as released,
        measured_table(size) as (order_now, _),
        measured_table(size, checkout=released) as (order_then, _),
    ):
        for _ in range(TURNS):
            now += [from_event for _, from_event in order_now("delays", taps)]
            then += [from_event for _, from_event in order_then("delays", taps)]
    figures = []
    for name, summary in (("median", median), ("95th percentile", _slow)):
        ours, theirs = 1000 * summary(now), 1000 * summary(then)
        figures.append(
            Figure(
                "Tag read to first frame at {}×{}, {}".format(*size, name),
                f"{ours:.1f} ms against {theirs:.1f} ms: {ours / theirs:.2f}",
                f"at most {SLOWEST} of the first release",
                ours <= SLOWEST * theirs,
            )
        )
    return figures


def _slow(delays: list[float]) -> float:
    return quantiles(delays, n=20)[-1]


def _idling(share: float) -> Figure:
    seconds = max(2, round(IDLE_SECONDS * share))
    with measured_table((100, 30)) as (order, _):
        (repaints,) = order("idle", seconds)
    return Figure(
        f"Repaints in {seconds} idle seconds", str(repaints), "0", not repaints
    )


def _memory(share: float) -> Figure:
    taps = max(100, round(MEMORY_TAPS * share))
    with measured_table((100, 30)) as (order, _):
        sizes = order("memory", taps)
    warm, last = sizes[taps // 5], sizes[-1]
    result = (
        f"{max(sizes):.1f} MB at most; {warm:.1f} after {taps // 5:,} taps, "
        f"{last:.1f} after {taps:,}"
    )
    return Figure(
        "Memory with the dashboard",
        result,
        f"under {MOST_MEGABYTES} MB, and flat",
        max(sizes) < MOST_MEGABYTES and last - warm < FLAT_WITHIN,
    )


def measure(share: float) -> list[Figure]:
    return [
        *_painting((100, 30), share),
        *_painting((240, 67), share),
        _idling(share),
        _memory(share),
    ]
