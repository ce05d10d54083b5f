"""How the table wants to be spoken to, and what it can ask to hear."""

from dataclasses import dataclass

from companion.engine.inputs import Control

#: None of these changes the game, so none is stored.
REQUESTS = (Control.REPEAT, Control.SCORES, Control.ROWS, Control.TURN)
BRIEF, FULL = MODES = ("brief", "full")
DEFAULT_DEVICE = "default"


@dataclass(frozen=True)
class VoiceSettings:
    is_on: bool = False
    #: Every card and every prompt, for a player who cannot see the table.
    is_full: bool = False
    #: ALSA's name for it.
    device: str = DEFAULT_DEVICE
