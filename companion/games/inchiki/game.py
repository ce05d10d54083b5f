"""Inchiki ha Nashi as the rest of the companion sees it."""

from companion.engine.game import (
    CardGroup,
    Game,
    Ownership,
)
from companion.engine.inputs import Control
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.dealing import check_totals, deal
from companion.games.inchiki.moving import moves_between
from companion.games.inchiki.options import OPTIONS, InchikiOptions
from companion.games.inchiki.pads import InchikiPads
from companion.games.inchiki.recap import highlights
from companion.games.inchiki.rules import (
    HANDS,
    INSTRUCTIONS,
    NUMBER_CARDS,
    InchikiRound,
)
from companion.games.inchiki.seat import InchikiSeat
from companion.games.inchiki.texts import HOW_TO_PLAY, TITLE, number_card
from companion.language.text import Text

DECK = (
    CardGroup(
        label=Text("number cards"),
        cards={face: number_card(face) for face in NUMBER_CARDS},
        in_box=35,
        counts_for="cards",
        secret=True,
    ),
    CardGroup(
        label=Text("instruction cards"),
        cards={
            face: Text("instruction {number}", number=number)
            for face, number in INSTRUCTIONS.items()
        },
        in_box=12,
    ),
)

GAME = Game[InchikiRound, InchikiBoard, InchikiOptions](
    name="inchiki",
    title=TITLE,
    seats=range(3, 9),
    highest_wins=True,
    options=OPTIONS,
    read_options=InchikiOptions.read,
    deck=DECK,
    calls=(Control.PASS, InchikiCall.CHEAT, InchikiCall.HONEST),
    counts={HANDS: Text("hands")},
    turn_label=lambda number: Text("Turn {number}", number=number),
    how_to_play=HOW_TO_PLAY,
    bgg_id=None,
    deal=deal,
    ownership=lambda _options: Ownership.WHOLE_TURN,
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
    pads=InchikiPads(),
    computer=InchikiSeat(),
    declarations={InchikiCall.WIN: Text("Win: those were the last cards")},
)
