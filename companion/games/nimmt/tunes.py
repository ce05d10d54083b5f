"""What the panel's buzzer and row lights do in 6 nimmt!"""

from companion.engine.events import Event
from companion.games.nimmt.facts import CardPlaced, RowStarted, RowTaken
from companion.games.presentation import Signal

FALLING = (494, 392, 330, 262)


def signal(event: Event) -> Signal:
    match event:
        case RowStarted(row=row) | CardPlaced(row=row):
            return Signal(row=row)
        case RowTaken(row=row):
            return Signal(FALLING, row)
        case _:
            return Signal()
