"""6 nimmt! as the rest of the companion sees it."""

from collections.abc import Mapping

from companion.engine.game import CAREFUL, CardGroup, Game, Option, Ownership
from companion.engine.inputs import ROWS
from companion.games.nimmt.board import CARDS
from companion.games.nimmt.checking import ROW_CHECK
from companion.games.nimmt.dealing import check_totals, deal
from companion.games.nimmt.moving import moves_between
from companion.games.nimmt.pads import NimmtPads
from companion.games.nimmt.piles import count_piles
from companion.games.nimmt.recap import highlights
from companion.games.nimmt.texts import HOW_TO_PLAY, TITLE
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
DECK = CardGroup(
    label=Text("cards"),
    cards={word: Text("the {card}", card=card) for word, card in CARDS.items()},
    in_box=len(CARDS),
)


def ownership(options: Mapping[str, str]) -> Ownership:
    return Ownership.ORDER if options["turns"] == "in-turn" else Ownership.NAME


GAME = Game(
    name="6nimmt",
    package=__package__,
    title=TITLE,
    seats=range(2, 11),
    highest_wins=False,
    options=OPTIONS,
    deck=(DECK,),
    calls=ROWS,
    corrections=(),
    turn_label=lambda number: Text("Trick {number}", number=number),
    how_to_play=HOW_TO_PLAY,
    bgg_id=432,
    deal=deal,
    ownership=ownership,
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
    pads=NimmtPads(),
    count_piles=count_piles,
    inspection=ROW_CHECK,
)
