"""How long each part of a call is shown."""

from companion.engine.events import Events
from companion.games.inchiki.facts import Revealed

#: In seconds, and the same whatever the cards are. `TURNING` is for all of them.
HELD_BREATH, TURNING, VERDICT = 1.3, 1.0, 2.2


def seconds_of_suspense(events: Events) -> float:
    """No sound may give the verdict away while the screen turns the cards."""
    if any(isinstance(event, Revealed) for event in events):
        return HELD_BREATH + TURNING
    return 0
