"""What a wary player minds, as found by `python -m benchmarks.computer.tuning`."""

from dataclasses import dataclass

#: Values at the six gaps, or the six cards, that `habits` names.
Curve = tuple[int, ...]


@dataclass(frozen=True)
class Weights:
    """Parts of a card's reluctance. About 32 make one bull head."""

    #: A curve over the gap for each length of row. The first is over the card itself,
    #: for one that fits nowhere.
    base: tuple[Curve, ...]
    #: The same, for each bull head in that row.
    risk: tuple[Curve, ...]
    #: Over the card: how much it is worth keeping for later.
    keeping: Curve


WEIGHTS = Weights(
    base=(
        (-8, 9, -32, 45, 33, 7),
        (-8, 4, 28, 0, 19, 23),
        (-44, -3, 8, -23, 30, 75),
        (-42, -28, 9, 34, 24, 82),
        (-28, 15, 69, 37, 45, 51),
        (33, -2, 61, -7, -6, 6),
    ),
    risk=(
        (43, 31, 29, 16, 15, 22),
        (-5, -7, -5, 2, -8, -1),
        (-3, -4, 6, -8, 11, 10),
        (2, 1, 1, 6, 15, 13),
        (2, 7, 11, 13, 14, 12),
        (29, 35, 25, 30, 28, 17),
    ),
    keeping=(-41, -6, 47, 41, -13, -77),
)
