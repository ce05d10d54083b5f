"""Damage to the stored files, after a clean stop and after a kill."""

from collections import Counter

from benchmarks.figures import Figure
from tests.support.damage import damage_many_times

DAMAGES = 1000
_FINE = ("harmless", "mended", "reported")


def measure(share: float) -> list[Figure]:
    times = max(1, round(DAMAGES * share / 4))
    cases = [(killed, copies) for killed in (False, True) for copies in (True, False)]
    return [
        _figure(killed, copies, damage_many_times(times, killed, copies, at * times))
        for at, (killed, copies) in enumerate(cases)
    ]


def _figure(killed: bool, copies: bool, verdicts: Counter[str]) -> Figure:
    wrong = [verdict for verdict in verdicts if verdict not in _FINE]
    stop = "a kill" if killed else "a clean stop"
    help_at_hand = "with its automatic copies" if copies else "with no copy"
    result = (
        f"{len(wrong)} wrong. {verdicts['harmless']} changed nothing, "
        f"{verdicts['mended']} were mended whole, "
        f"{verdicts['reported']} lost something and said so"
    )
    return Figure(
        f"{verdicts.total():,} damages after {stop}, {help_at_hand}",
        "; ".join([result, *wrong]),
        "no silent change",
        not wrong,
    )
