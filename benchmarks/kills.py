"""Many kills, each followed by a checked resumption."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from benchmarks.figures import Figure
from tests.support.kills import IN_A_GAME, kill_during_a_game

KILLS = 1000


def measure(share: float) -> list[Figure]:
    with ProcessPoolExecutor() as pool:
        found = sum(
            pool.map(
                kill_during_a_game, range(max(1, round(KILLS * share / IN_A_GAME)))
            ),
            Counter[str](),
        )
    result = (
        "{wrong} wrong. {starting} fell in start-up, {mid_burst} among inputs, "
        "{face_down} on face-down cards; "
        "{unconfirmed} kept one input that was stored but not yet shown; "
        "{tried_again} games were tried again after the simulator stalled"
    )
    return [
        Figure(
            f"{found['kills']:,} kills",
            result.format_map(found),
            "none wrong",
            not found["wrong"],
        )
    ]
