from companion.painting import palette
from tests.third_game.high_card.texts import WHERE, board_lines


def where(view):
    return WHERE


def paint_table(canvas, view):
    for y, line in enumerate(board_lines(view.board)):
        canvas.say(y, line, ink=palette.STRONG)
