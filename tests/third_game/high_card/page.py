from tests.third_game.high_card.texts import WHERE, board_lines


def where(view):
    return WHERE


def board(view, events):
    return board_lines(view.board)
