from companion.engine.game import CAREFUL, CardGroup, Game, Option, Ownership
from companion.language.text import Text
from tests.third_game.high_card.calls import HighCardCall
from tests.third_game.high_card.rules import CARDS, Round
from tests.third_game.high_card.texts import TITLE

FACES = {card.face: number for card, number in CARDS.items()}

GAME = Game(
    name="highcard",
    title=TITLE,
    seats=range(2, 5),
    highest_wins=True,
    options=(
        Option("rounds", Text("Rounds"), "2", range(1, 10), {"2": 2, "3": 3}),
        CAREFUL,
    ),
    read_options=dict,
    deck=(CardGroup(Text("cards"), FACES, len(FACES)),),
    calls=(HighCardCall.FOLD,),
    turn_label=lambda number: Text("Card {number}", number=number),
    how_to_play=(Text("The highest card wins a point."),),
    bgg_id=None,
    deal=lambda players, options, number, before: Round(players),
    ownership=lambda options: Ownership.ORDER,
    check_totals=lambda totals: None,
    highlights=lambda rounds, scores: [],
    moves_between=lambda before, after: [],
)
