from typing_extensions import override

from companion.games.presentation import Presentation, Signal
from tests.third_game.high_card.facts import Board, PointWon
from tests.third_game.high_card.texts import WHERE, board_lines

FANFARE = (1111, 2222)


class HighCardPresentation(Presentation[Board]):
    @override
    def where(self, view):
        return WHERE

    @override
    def board_lines(self, view):
        return board_lines(view.board)

    @override
    def paint_table(self, canvas, view):
        from companion.painting.palette import STRONG

        for y, line in enumerate(self.board_lines(view)):
            canvas.say(y, line, ink=STRONG)

    @override
    def page_board(self, view, events):
        return {"lines": self.board_lines(view)}

    @override
    def signal(self, event):
        return Signal(FANFARE) if isinstance(event, PointWon) else Signal()


PRESENTATION = HighCardPresentation()
