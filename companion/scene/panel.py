"""The names of the panel's parts, for the settings and for the cues."""

from companion.engine.inputs import ROWS, Control
from companion.engine.notation import spell
from companion.scene.voice import REQUESTS

GREEN, RED = "accepted", "refused"
_ROWS = tuple(map(spell, ROWS))
#: Each is named after the word that it gives. They are keys of `settings.toml`, so
#: they stay the same whichever games there are.
BUTTONS = (*_ROWS, "cheat", "honest", "pass", "undo")
WHEN_HELD = {
    spell(Control.UNDO): spell(Control.MENU),
    **dict(zip(_ROWS, map(spell, REQUESTS), strict=True)),
}
LIGHTS = (*_ROWS, GREEN, RED)
