"""Simulated players of 6 nimmt!"""

from random import Random

from typing_extensions import override

from companion.engine.inputs import Action, Card, Control, Row
from companion.engine.view import View
from companion.games.demo import DemoPlayers
from companion.games.nimmt.board import CARDS, NimmtBoard, cost
from companion.games.nimmt.options import NimmtOptions

#: How often a simulated pile gets one more card.
PILE_GROWS = 0.85


class NimmtDemo(DemoPlayers[NimmtBoard]):
    """They play any card that is left, and take the cheapest row."""

    @override
    def deck(self) -> list[str]:
        return list(CARDS)

    @override
    def options(self) -> dict[str, str]:
        return {"limit": "33", "careful": "yes"}

    @override
    def next_action(self, view: View[NimmtBoard], luck: Random) -> Action:
        board = view.board
        if view.prompt.offers(Control.PASS):
            return _count_piles(view, board, luck)
        if board.choosing:
            return Row(min(board.choosing, key=lambda row: cost(board.rows[row - 1])))
        if view.prompt.choices:
            return luck.choice(view.prompt.choices).action
        seen = {play.card for play in board.trick}.union(
            *board.rows, *board.taken.values()
        )
        return _any_card_but(set() if view.round_over else seen, view, luck)


def _count_piles(view: View, board: NimmtBoard, luck: Random) -> Action:
    if view.prompt.player is None:
        return Control.PASS
    if luck.random() < PILE_GROWS:
        return _any_card_but(set(), view, luck)
    return Control.CONFIRM if board.piles[-1].is_open else Control.PASS


def _any_card_but(seen: set[int], view: View, luck: Random) -> Card:
    cards = range(1, NimmtOptions.read(view.options).highest_card(len(view.seated)) + 1)
    return Card(str(luck.choice([card for card in cards if card not in seen])))


PLAYERS = NimmtDemo()
