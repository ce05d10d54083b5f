"""6 nimmt! on the screen: the trick above the four rows, or a count of the piles."""

from companion.engine.view import View
from companion.games.nimmt.board import TRICKS, NimmtBoard
from companion.games.nimmt.screen.moments import beats
from companion.games.nimmt.screen.piles import paint_open_pile, paint_piles
from companion.games.nimmt.screen.rows import paint_rows
from companion.games.nimmt.screen.trick import paint_trick
from companion.language.text import Text, Words
from companion.painting.canvas import Canvas

__all__ = ["beats", "paint_seats", "paint_table", "where"]


def where(view: View) -> Words:
    board = _board(view)
    if board.piles:
        return Text("Counting the piles")
    trick = board.trick_number + (board.settled and not view.round_over)
    return Text("Trick {trick} of {tricks}", trick=min(trick, TRICKS), tricks=TRICKS)


def paint_table(canvas: Canvas, view: View) -> None:
    board = _board(view)
    if board.piles:
        paint_piles(canvas, board.piles, can_be_opened=not view.round_over)
    else:
        paint_rows(canvas, board, both_ends="professional" in view.options["variant"])


def paint_seats(canvas: Canvas, view: View) -> None:
    board = _board(view)
    if board.piles:
        paint_open_pile(canvas, board.piles)
    else:
        paint_trick(canvas, view, board)


def _board(view: View) -> NimmtBoard:
    assert isinstance(view.board, NimmtBoard)
    return view.board
