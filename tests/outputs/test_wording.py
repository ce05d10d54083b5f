"""What is said and sounded on every screen. Accept a change as for the screens."""

from companion.outputs.panel.cues import cue_for
from tests.support.screens import screens
from tests.support.speech import speech_for
from tests.support.voices import in_full


def test_speech_snapshot(snapshot):
    said = [
        f"{name}: {text}"
        for name, scene in screens("most").items()
        for text in dict.fromkeys(
            speech_for(each, None) for each in (scene, in_full(scene))
        )
        if text
    ]
    assert "\n".join(said) == snapshot


def test_panel_snapshot(snapshot):
    cues = {name: cue_for(scene) for name, scene in screens("four").items()}
    lines = [
        f"{name}: {[beat.hertz for beat in cue.beats if beat.hertz]} "
        f"{sorted(cue.resting)}"
        for name, cue in cues.items()
    ]
    assert "\n".join(lines) == snapshot
