"""6 nimmt! on the screen: the four rows, or a count of the piles."""

from companion.engine.view import View
from companion.games.nimmt.board import NimmtBoard
from companion.games.nimmt.screen.piles import paint_piles
from companion.games.nimmt.screen.rows import paint_rows
from companion.painting.canvas import Canvas


def paint_table(canvas: Canvas, view: View[NimmtBoard]) -> None:
    board = view.board
    if board.piles:
        paint_piles(canvas, board.piles, can_be_opened=not view.round_over)
    else:
        paint_rows(canvas, board, both_ends="professional" in view.options["variant"])
