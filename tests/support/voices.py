"""What the voice says, and sound devices for it that are files."""

import os
import shutil
from dataclasses import replace

import pytest

from companion.outputs.voice.engines import OPEN_JTALK, espeak, pico
from companion.outputs.voice.pronunciation import Pronunciation
from companion.outputs.voice.script import Narrator
from companion.scene.voice import VoiceSettings
from tests.support.speech import speech_for

ENGINES = (OPEN_JTALK, pico("de"), espeak("de"))
needs_engines = pytest.mark.skipif(
    not (shutil.which("aplay") and all(each.is_installed for each in ENGINES)),
    reason="a speech engine or aplay is not installed: see docs/voice.md",
)


def in_full(scene):
    return replace(scene, voice=VoiceSettings(is_on=True, is_full=True))


def said(table):
    return speech_for(table.scenes[-1], table.scenes[-2])


def said_in_full(table):
    return speech_for(in_full(table.scenes[-1]), table.scenes[-2])


def said_after_all(scenes):
    """For the last scene, by a voice that has followed the others."""
    narrator = Narrator()
    lines = [narrator.lines_for(scene) for scene in scenes][-1]
    aloud = Pronunciation(scenes[-1].language, scenes[-1].roster)
    return " ".join(aloud.sentence(line.words) for line in lines)


def sound_system(folder, *devices):
    """The environment in which ALSA has these devices, each playing into `NAME.raw`."""
    config = folder / "asound.conf"
    config.write_text(
        "".join(
            f'pcm.{name} {{ type file; file "{folder}/{name}.raw"\n'
            f'  slave.pcm {{ type null }}; hint.description "The {name} file" }}\n'
            for name in devices
        )
    )
    return {"ALSA_CONFIG_PATH": str(config)}


def only_programs(folder, *programs):
    """A PATH on which nothing else is installed."""
    (bin_folder := folder / "bin").mkdir(exist_ok=True)
    for program in programs:
        (bin_folder / program).symlink_to(shutil.which(program, path=os.defpath))
    return str(bin_folder)
