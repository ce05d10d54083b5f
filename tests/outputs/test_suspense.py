from dataclasses import replace

from companion.games.inchiki.screen.moments import HELD_BREATH
from companion.outputs.panel.cues import cue_for


def longest_silence(cue):
    return max(beat.seconds for beat in cue.beats if not beat.hertz)


def test_the_buzzer_keeps_the_verdict_until_the_screen_gives_it(table):
    scene = table.start("inchiki", words="i2 2 ant cheat").scene
    assert longest_silence(cue_for(scene, has_screen=True)) > HELD_BREATH
    for at_once in (cue_for(scene), cue_for(replace(scene, animated=False), True)):
        assert longest_silence(at_once) < 0.1
