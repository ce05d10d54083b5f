"""From the last card's read to the painted reveal: ten pads, beside one reader."""

from contextlib import ExitStack
from statistics import median

from benchmarks.figures import Figure
from benchmarks.terminal import on_a_terminal
from companion.table.reader_events import SETTLING_TIME

TRICKS, AT_MOST = 60, 1.5
#: Each kind of reader, and how long its pads wait for stillness.
KINDS = {"rc522": SETTLING_TIME, "lines": 0.0}


def _delays(kind: str, tricks: int) -> tuple[float, float]:
    """Of one reader and of ten pads, in turns, a trick at a time."""
    with ExitStack() as stack:
        tables = [
            stack.enter_context(on_a_terminal("benchmarks.pads_table", kind, pads))
            for pads in ("0", "10")
        ]
        _warming_up, *turns = [
            [table.order("trick") for table in tables] for _ in range(tricks + 1)
        ]
    one_reader, ten_pads = zip(*turns, strict=True)
    return median(one_reader), median(ten_pads)


def measure(share: float) -> list[Figure]:
    figures = []
    for kind, settling in KINDS.items():
        one, ten = _delays(kind, max(5, round(TRICKS * share)))
        ratio = (ten - settling) / one
        figures.append(
            Figure(
                f"Last read to painted reveal, ten `{kind}` pads, median",
                f"{1000 * (ten - settling):.1f} ms after {settling:g} s of settling: "
                f"{ratio:.2f} of one reader's {1000 * one:.1f} ms",
                f"at most {AT_MOST}",
                ratio <= AT_MOST,
            )
        )
    return figures
