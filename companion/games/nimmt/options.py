"""The choices of rules in 6 nimmt!"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from companion.engine.errors import Refused
from companion.engine.game import (
    CAREFUL,
    SCORE_PAD,
    SCORE_PAD_LABEL,
    Option,
    is_careful,
)
from companion.games.nimmt.board import HIGHEST_CARD, ROW_COUNT, TRICKS
from companion.games.nimmt.facts import AnyOrderNeedsTogether
from companion.language.text import Text

OPTIONS = (
    Option(
        name="turns",
        label=Text("Turns"),
        default="together",
        allowed=("together", "in-turn"),
        offers={
            "together": Text("all reveal together"),
            "in-turn": Text("one after another"),
        },
    ),
    Option(
        name="order",
        label=Text("Tap"),
        default="seats",
        allowed=("seats", "any"),
        offers={"seats": Text("in seat order"), "any": Text("in any order")},
    ),
    Option(
        name="variant",
        label=Text("Variant"),
        default="standard",
        allowed=("standard", "tactics", "professional", "tactics+professional"),
        offers={
            "standard": Text("standard"),
            "tactics": Text("tactics (fewer cards)"),
            "professional": Text("professional (both ends)"),
            "tactics+professional": Text("tactics and professional"),
        },
    ),
    Option(
        name="limit",
        label=Text("Limit"),
        default="66",
        allowed=range(1_000_001),
        offers={
            "66": Text("over {limit}", limit=66),
            "65": Text("{limit} or more, as in the rulebook", limit=66),
            "33": Text("over {limit}", limit=33),
        },
    ),
    Option(
        name="rounds",
        label=Text("Rounds"),
        default=None,
        allowed=range(1, 10_001),
        offers={None: Text("until the limit"), "1": 1, "2": 2, "3": 3, "5": 5},
    ),
    Option(
        name="scoring",
        label=Text("Scoring"),
        default=None,
        allowed=("tricks", "piles", SCORE_PAD),
        offers={
            None: Text("tap every trick"),
            "piles": Text("tap only the piles, after each round"),
            SCORE_PAD: SCORE_PAD_LABEL,
        },
    ),
    CAREFUL,
)


@dataclass(frozen=True, slots=True)
class NimmtOptions:
    """The options, as the rules ask about them."""

    in_turn: bool
    any_order: bool
    #: The professional variant.
    both_ends: bool
    #: The tactics variant.
    fewer_cards: bool
    only_piles: bool
    careful: bool

    @classmethod
    def read(cls, words: Mapping[str, str]) -> Self:
        variants = words["variant"].split("+")
        options = cls(
            in_turn=words["turns"] == "in-turn",
            any_order=words["order"] == "any",
            both_ends="professional" in variants,
            fewer_cards="tactics" in variants,
            only_piles=words.get("scoring") == "piles",
            careful=is_careful(words),
        )
        if options.in_turn and options.any_order:
            raise Refused(AnyOrderNeedsTogether())
        return options

    def highest_card(self, players: int) -> int:
        return TRICKS * players + ROW_COUNT if self.fewer_cards else HIGHEST_CARD
