"""How well the computer plays, on deals that it was not tuned on."""

from collections.abc import Iterator
from itertools import product

from benchmarks.computer import inchiki_opponents as inchiki
from benchmarks.computer import nimmt_opponents as nimmt
from benchmarks.computer.inchiki_strength import mean_score
from benchmarks.computer.intervals import Estimate
from benchmarks.computer.nimmt_rounds import Variant
from benchmarks.computer.nimmt_strength import heads_ratio
from benchmarks.figures import Figure
from companion.engine.levels import Level

#: Keep this for reported figures, and tune with any other.
SEED = "reported"

#: The opponent, the target and the number of rounds.
TARGETS = {
    "greedy": (nimmt.greedy, 0.56, 400),
    "random": (nimmt.at_random, 0.30, 1200),
    "plain look-ahead": (nimmt.plain_look_ahead, 0.85, 600),
    "normal": (nimmt.computer(Level.NORMAL), 1.0, 80),
    "highest card first": (nimmt.highest_first, 1.0, 48),
    "shortest row": (nimmt.shortest_row, 1.0, 48),
}
VARIANTS = {
    "2 seats": Variant(seats=2),
    "6 seats": Variant(seats=6),
    "10 seats": Variant(seats=10),
    "in turn": Variant(in_turn=True),
    "tactics": Variant(tactics=True),
    "professional": Variant(both_ends=True),
    "tactics+professional": Variant(tactics=True, both_ends=True),
}
VARIANT_DEALS, LEVEL_ROUNDS, INCHIKI_GAMES = 12, 2000, 120


def measure(share: float) -> Iterator[Figure]:
    yield from _strong_at_nimmt(share)
    yield from _lower_levels_at_nimmt(share)
    yield from inchiki_figures(share)


def _below(measure: str, ratio: Estimate, target: float) -> Figure:
    return Figure(measure, str(ratio), f"under {target}", ratio.value < target)


def _strong_at_nimmt(share: float) -> Iterator[Figure]:
    strong = nimmt.computer(Level.STRONG)
    for name, (opponent, target, rounds) in TARGETS.items():
        ratio = heads_ratio(strong, opponent, Variant(), int(rounds * share), SEED)
        yield _below(f"6 nimmt!: strong against {name}", ratio, target)
    for name, variant in VARIANTS.items():
        rounds = int(VARIANT_DEALS * share) * variant.seats
        ratio = heads_ratio(strong, nimmt.greedy, variant, rounds, SEED)
        yield _below(f"Strong against greedy, {name}", ratio, 1)


def _lower_levels_at_nimmt(share: float) -> Iterator[Figure]:
    def ratio(level: Level, opponent: nimmt.NimmtPlayer) -> Estimate:
        rounds = int(LEVEL_ROUNDS * share)
        return heads_ratio(nimmt.computer(level), opponent, Variant(), rounds, SEED)

    yield _below("Normal against greedy", ratio(Level.NORMAL, nimmt.greedy), 1)
    yield _below("Easy against random", ratio(Level.EASY, nimmt.at_random), 1)
    easy = ratio(Level.EASY, nimmt.greedy)
    yield Figure("Easy against greedy", str(easy), "over 1", easy.value > 1)


def inchiki_figures(share: float) -> Iterator[Figure]:
    games = int(INCHIKI_GAMES * share)
    easy, normal, strong = map(inchiki.computer, Level)
    pairs = {
        f"strong against one who {playing} and {calling}": (
            strong,
            inchiki.InchikiPlayer(inchiki.PLAYING[playing], inchiki.CALLING[calling]),
        )
        for playing, calling in product(inchiki.PLAYING, inchiki.CALLING)
    }
    pairs["strong against normal"] = strong, normal
    pairs["normal against easy"] = normal, easy
    for name, (player, opponent) in pairs.items():
        score = mean_score(player, opponent, games, SEED)
        yield Figure(f"Inchiki: {name}", str(score), "over 0", score.value > 0)
