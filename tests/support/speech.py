"""What the voice says for a scene, as one text."""

from companion.outputs.voice.pronunciation import Pronunciation
from companion.outputs.voice.script import Narrator
from companion.scene.scene import Scene


def speech_for(scene: Scene, before: Scene | None) -> str:
    aloud = Pronunciation(scene.language, scene.roster)
    said = (aloud.sentence(line.words) for line in Narrator(before).lines_for(scene))
    return " ".join(filter(None, said))
