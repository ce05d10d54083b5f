"""What the voice makes of Inchiki ha Nashi."""

from companion.engine.events import Events
from companion.games.inchiki.facts import Revealed


def seconds_of_suspense(events: Events) -> float:
    """No sound may give the verdict away while the screen turns the cards."""
    from companion.games.inchiki.screen.moments import HELD_BREATH, TURNING

    is_a_call = any(isinstance(event, Revealed) for event in events)
    return HELD_BREATH + TURNING if is_a_call else 0
