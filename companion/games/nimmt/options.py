"""The choices of rules in 6 nimmt!"""

from companion.engine.game import CAREFUL, Option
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
        allowed=("tricks", "piles"),
        offers={
            None: Text("tap every trick"),
            "piles": Text("tap only the piles, after each round"),
        },
    ),
    CAREFUL,
)
