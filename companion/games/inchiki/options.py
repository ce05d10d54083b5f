"""The choices of rules in Inchiki ha Nashi."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from companion.engine.game import (
    CAREFUL,
    SCORE_PAD,
    SCORE_PAD_LABEL,
    Option,
    is_careful,
)
from companion.language.text import Text

OPTIONS = (
    Option(
        name="rounds",
        label=Text("Rounds"),
        default="2",
        allowed=range(1, 10_001),
        offers={"2": 2, "3": 3, "4": 4, "1": 1},
    ),
    Option(
        name="cards",
        label=Text("Number cards"),
        default="35",
        allowed=range(12, 10_001),
        offers={},
    ),
    Option(
        name="scoring",
        label=Text("Scoring"),
        default=None,
        allowed=("turns", SCORE_PAD),
        offers={None: Text("tap every turn"), SCORE_PAD: SCORE_PAD_LABEL},
    ),
    CAREFUL,
)


@dataclass(frozen=True, slots=True)
class InchikiOptions:
    """The options, as the rules ask about them."""

    cards_in_box: int
    careful: bool

    @classmethod
    def read(cls, words: Mapping[str, str]) -> Self:
        return cls(int(words["cards"]), is_careful(words))
