from companion.outputs.panel.cues import Signal
from tests.third_game.high_card.facts import PointWon

FANFARE = (1111, 2222)


def signal(event):
    return Signal(FANFARE) if isinstance(event, PointWon) else Signal()
