"""Simulated players. They decide from the public view alone, so an undo does not confuse them."""

from random import Random

from companion.engine.view import View
from companion.games.inchiki.board import ANT, InchikiBoard
from companion.games.nimmt.board import NimmtBoard, cost

#: The numbers in the demo's Inchiki deck. The real box's mix is not published.
NUMBERS = (1, 2, 3)


def next_word(view: View, luck: Random) -> str:
    if isinstance(view.board, NimmtBoard):
        return _nimmt(view, view.board, luck)
    assert isinstance(view.board, InchikiBoard)
    return _inchiki(view, view.board, luck)


def _nimmt(view: View, board: NimmtBoard, luck: Random) -> str:
    if board.choosing:
        return f"row{min(board.choosing, key=lambda row: cost(board.rows[row - 1]))}"
    if view.prompt.choices:
        return luck.choice(view.prompt.choices).word
    seen = {play.card for play in board.trick}.union(*board.rows, *board.taken.values())
    highest = 10 * len(view.seated) + 4 if view.options["variant"] == "tactics" else 104
    return str(
        luck.choice(
            [
                card
                for card in range(1, highest + 1)
                if view.round_over or card not in seen
            ]
        )
    )


def _inchiki(view: View, board: InchikiBoard, luck: Random) -> str:
    if board.instruction is None or view.round_over:
        return f"i{luck.choice(NUMBERS)}"
    if not board.face_down and luck.random() < 0.1:
        return "pass"
    if board.face_down > 2 or (board.face_down and luck.random() < 0.5):
        return "cheat" if luck.random() < 0.3 else "honest"
    if luck.random() < 0.8:
        return str(board.instruction)
    return luck.choice(
        [ANT, *(str(number) for number in NUMBERS if number != board.instruction)]
    )
