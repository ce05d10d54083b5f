"""From the options to a fresh round of 6 nimmt!"""

from collections.abc import Sequence

from companion.engine.errors import Refused
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS, cost
from companion.games.nimmt.options import NimmtOptions
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound

HEADS_IN_DECK = cost(CARDS.values())


#: A round, or the count of the piles that stands in for it.
AnyRound = NimmtRound | PileCount


def deal(
    players: tuple[str, ...], options: NimmtOptions, number: int, _before: object
) -> AnyRound:
    first = (number - 1) % len(players) if options.in_turn else 0
    dealt = NimmtRound(
        players,
        options,
        order=players[first:] + players[:first],
        shuffling=options.careful and number > 1,
    )
    return PileCount(dealt) if options.only_piles else dealt


def check_totals(totals: Sequence[int]) -> None:
    if min(totals) < 0 or sum(totals) > HEADS_IN_DECK:
        raise Refused(facts.ImpossibleHeads(HEADS_IN_DECK))
