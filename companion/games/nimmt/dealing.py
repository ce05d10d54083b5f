"""From the options to a fresh round of 6 nimmt!"""

from collections.abc import Mapping, Sequence

from companion.engine.errors import Refused
from companion.engine.game import is_careful
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS, HIGHEST_CARD, ROW_COUNT, TRICKS, cost
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound, Style

HEADS_IN_DECK = cost(CARDS.values())


def deal(
    players: tuple[str, ...], options: Mapping[str, str], number: int, _before: object
) -> NimmtRound | PileCount:
    in_turn, any_order = options["turns"] == "in-turn", options["order"] == "any"
    if in_turn and any_order:
        raise Refused(facts.AnyOrderNeedsTogether())
    style = Style(
        in_turn=in_turn,
        any_order=any_order,
        both_ends="professional" in _variants(options),
        highest_card=highest_card(options, len(players)),
        first_seat=(number - 1) % len(players),
        careful=is_careful(options),
    )
    dealt = NimmtRound(players, style, shuffling=style.careful and number > 1)
    return PileCount(dealt) if scores_by_piles(options) else dealt


def scores_by_piles(options: Mapping[str, str]) -> bool:
    return options.get("scoring") == "piles"


def highest_card(options: Mapping[str, str], players: int) -> int:
    if "tactics" in _variants(options):
        return TRICKS * players + ROW_COUNT
    return HIGHEST_CARD


def check_totals(totals: Sequence[int]) -> None:
    if min(totals) < 0 or sum(totals) > HEADS_IN_DECK:
        raise Refused(facts.ImpossibleTotals(HEADS_IN_DECK))


def _variants(options: Mapping[str, str]) -> list[str]:
    return options["variant"].split("+")
