"""Inchiki ha Nashi as the rest of the companion sees it."""

from companion.engine.game import (
    CAREFUL,
    CardGroup,
    Correction,
    Game,
    Option,
    Ownership,
)
from companion.engine.inputs import Control
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.dealing import check_totals, deal
from companion.games.inchiki.doubts import doubt
from companion.games.inchiki.moving import moves_between
from companion.games.inchiki.pads import InchikiPads
from companion.games.inchiki.recap import highlights
from companion.games.inchiki.rules import (
    HANDS,
    INSTRUCTIONS,
    NUMBER_CARDS,
)
from companion.games.inchiki.texts import HOW_TO_PLAY, TITLE, number_card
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
    CAREFUL,
)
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
HAND_COUNTS = Correction(
    word=HANDS,
    noun=Text("hands"),
    menu_label=Text("Correct how many cards each player holds"),
    counted=lambda board: tuple(board.hands.values()),
)

GAME = Game(
    name="inchiki",
    package=__package__,
    title=TITLE,
    seats=range(3, 9),
    highest_wins=True,
    options=OPTIONS,
    deck=DECK,
    calls=(Control.PASS, InchikiCall.CHEAT, InchikiCall.HONEST),
    corrections=(HAND_COUNTS,),
    turn_label=lambda number: Text("Turn {number}", number=number),
    how_to_play=HOW_TO_PLAY,
    bgg_id=None,
    deal=deal,
    ownership=lambda _options: Ownership.WHOLE_TURN,
    check_totals=check_totals,
    highlights=highlights,
    moves_between=moves_between,
    pads=InchikiPads(),
    declarations={InchikiCall.WIN: Text("Win: those were the last cards")},
    doubt=doubt,
)
