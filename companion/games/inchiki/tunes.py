"""The panel's tune for each verdict of Inchiki ha Nashi."""

from companion.engine.events import Event
from companion.games.inchiki.facts import Revealed
from companion.games.inchiki.verdicts import Verdict
from companion.games.presentation import Signal

TUNES = {
    Verdict.HONEST: (659, 880),
    Verdict.WRONGLY_ACCUSED: (440, 415, 440, 415),
    Verdict.CAUGHT: (1175, 880, 1175, 880, 587),
    Verdict.ANT_SLIPPED: (1397, 1480, 1397, 1480, 1397, 1480),
    Verdict.BLUFF_SLIPPED: (392, 494, 466),
    Verdict.FOUL: (233, 330, 233, 330),
    Verdict.WIN: (523, 784, 1047, 1319),
    Verdict.FALSE_WIN: (523, 784, 1047, 185),
}


def signal(event: Event) -> Signal:
    return Signal(TUNES[event.verdict]) if isinstance(event, Revealed) else Signal()
