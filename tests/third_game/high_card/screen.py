from companion.outputs.dashboard import palette
from tests.third_game.high_card.texts import WHERE, held


def where(view):
    return WHERE


def paint_table(canvas, view):
    for line, (player, card) in enumerate(view.board.shown.items()):
        canvas.say(line, held(player, card), ink=palette.STRONG)
