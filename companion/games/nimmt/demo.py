"""Simulated players of 6 nimmt! They go by the public view, so undo is no trouble."""

from random import Random

from companion.engine.inputs import Action, Card, Row
from companion.engine.view import View
from companion.games.nimmt.board import (
    HIGHEST_CARD,
    ROW_COUNT,
    TRICKS,
    NimmtBoard,
    cost,
)

DECK = [str(card) for card in range(1, HIGHEST_CARD + 1)]
OPTIONS = {"limit": "33"}


def next_action(view: View, luck: Random) -> Action:
    board = view.board
    assert isinstance(board, NimmtBoard)
    if board.choosing:
        return Row(min(board.choosing, key=lambda row: cost(board.rows[row - 1])))
    if view.prompt.choices:
        return luck.choice(view.prompt.choices).action
    return Card(str(luck.choice(_unplayed(view, board))))


def _unplayed(view: View, board: NimmtBoard) -> list[int]:
    highest = HIGHEST_CARD
    if view.options["variant"] == "tactics":
        highest = TRICKS * len(view.seated) + ROW_COUNT
    seen = {play.card for play in board.trick}.union(*board.rows, *board.taken.values())
    cards = range(1, highest + 1)
    return [card for card in cards if view.round_over or card not in seen]
