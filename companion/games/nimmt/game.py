"""6 nimmt! as the rest of the companion sees it."""

from companion.engine.game import CardGroup, Game, Ownership
from companion.engine.inputs import ROWS
from companion.games.nimmt.board import CARDS, NimmtBoard
from companion.games.nimmt.calls import NimmtCall
from companion.games.nimmt.dealing import AnyRound, check_totals, deal
from companion.games.nimmt.moving import moves_between
from companion.games.nimmt.options import OPTIONS, NimmtOptions
from companion.games.nimmt.pads import NimmtPads
from companion.games.nimmt.piles import count_piles, recount
from companion.games.nimmt.recap import highlights
from companion.games.nimmt.seat import NimmtSeat
from companion.games.nimmt.texts import HOW_TO_PLAY, TITLE
from companion.language.text import Text

DECK = CardGroup(
    label=Text("cards"),
    cards={word: Text("the {card}", card=card) for word, card in CARDS.items()},
    in_box=len(CARDS),
)


def ownership(options: NimmtOptions) -> Ownership:
    return Ownership.ORDER if options.in_turn else Ownership.NAME


GAME = Game[AnyRound, NimmtBoard, NimmtOptions](
    name="6nimmt",
    title=TITLE,
    seats=range(2, 11),
    highest_wins=False,
    options=OPTIONS,
    read_options=NimmtOptions.read,
    deck=(DECK,),
    calls=ROWS,
    turn_label=lambda number: Text("Trick {number}", number=number),
    how_to_play=HOW_TO_PLAY,
    bgg_id=432,
    deal=deal,
    ownership=ownership,
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
    pads=NimmtPads(),
    computer=NimmtSeat(),
    recounts={NimmtCall.PILES: count_piles, NimmtCall.RECOUNT: recount},
    has_negative_scores=False,
)
