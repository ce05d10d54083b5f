"""Whose seat pads are lost, for the screen and the page to tell."""

from companion.language.text import Name, Plural, Words, all_of
from companion.scene.scene import Scene


def players_with_lost_pads(scene: Scene) -> list[Name]:
    return [
        Name(pad.player) for pad in scene.pads if pad.player and pad.state == "lost"
    ]


def lost_pads_notice(scene: Scene) -> Words:
    """Empty if none is."""
    lost = players_with_lost_pads(scene)
    if not lost:
        return ""
    return Plural(
        "The pad of {players} is lost. Tap on the table's reader, or type.",
        "The pads of {players} are lost. Tap on the table's reader, or type.",
        len(lost),
        players=all_of(lost),
    )
