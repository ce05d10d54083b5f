from tests.third_game.high_card.texts import WHERE, held


def where(view):
    return WHERE


def board(view, events):
    return [held(player, card) for player, card in view.board.shown.items()]
