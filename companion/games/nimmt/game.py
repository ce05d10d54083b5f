"""6 nimmt! as the rest of the companion sees it."""

from collections.abc import Mapping

from companion.engine.game import CardGroup, Game, Ownership, PileRules
from companion.engine.inputs import ROWS
from companion.games.nimmt import calls  # noqa: F401
from companion.games.nimmt.board import CARDS
from companion.games.nimmt.checking import ROW_CHECK
from companion.games.nimmt.dealing import check_totals, deal, scores_by_piles
from companion.games.nimmt.moving import moves_between
from companion.games.nimmt.options import OPTIONS
from companion.games.nimmt.pads import NimmtPads
from companion.games.nimmt.piles import agreement, count_piles
from companion.games.nimmt.recap import highlights
from companion.games.nimmt.texts import HOW_TO_PLAY, TITLE
from companion.language.text import Text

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
    piles=PileRules(count_piles, agreement),
    inspection=ROW_CHECK,
    has_negative_scores=False,
    begins_with_any_card=lambda options: not scores_by_piles(options),
)
