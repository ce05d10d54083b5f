"""Simulated players of 6 nimmt! They go by the public view, so undo is no trouble."""

from random import Random

from companion.engine.inputs import Action, Card, Control, Row
from companion.engine.view import View
from companion.games.nimmt.board import CARDS, NimmtBoard, cost
from companion.games.nimmt.dealing import highest_card

DECK = list(CARDS)
OPTIONS = {"limit": "33", "careful": "yes"}
#: How often a simulated pile gets one more card.
PILE_GROWS = 0.85


def next_action(view: View, luck: Random) -> Action:
    board = view.board
    assert isinstance(board, NimmtBoard)
    if view.prompt.offers(Control.PASS):
        return _count_piles(view, board, luck)
    if board.choosing:
        return Row(min(board.choosing, key=lambda row: cost(board.rows[row - 1])))
    if view.prompt.choices:
        return luck.choice(view.prompt.choices).action
    seen = {play.card for play in board.trick}.union(*board.rows, *board.taken.values())
    return _any_card_but(set() if view.round_over else seen, view, luck)


def _count_piles(view: View, board: NimmtBoard, luck: Random) -> Action:
    if view.prompt.player is None:
        return Control.PASS
    if luck.random() < PILE_GROWS:
        return _any_card_but(set(), view, luck)
    return Control.CONFIRM if board.piles[-1].is_open else Control.PASS


def _any_card_but(seen: set[int], view: View, luck: Random) -> Card:
    cards = range(1, highest_card(view.options, len(view.seated)) + 1)
    return Card(str(luck.choice([card for card in cards if card not in seen])))
