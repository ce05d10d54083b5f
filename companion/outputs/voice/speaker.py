"""Speaks through espeak-ng. Each new scene cuts off what was being said, so it never lags."""

import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress

from companion.language.text import Text
from companion.outputs.voice.speech import speech_for
from companion.scene.scene import Scene
from hardware.latest import Latest

PROGRAM = "espeak-ng"
NOT_INSTALLED = Text(
    "The voice is off, because {program} is missing. To get it, run: {command}",
    program=PROGRAM,
    command=f"sudo apt install {PROGRAM}",
)


def is_installed() -> bool:
    return shutil.which(PROGRAM) is not None


class Voice:
    def __init__(self, arguments: Sequence[str] = ()) -> None:
        self._command = [PROGRAM, "-v", "en", "-s", "165", *arguments, "--stdin"]
        self._before: Scene | None = None
        self._texts = Latest(self._speak, "voice")

    def show(self, scene: Scene) -> None:
        text, self._before = speech_for(scene, self._before), scene
        if text or scene.fresh:
            self._texts.put(text)

    def close(self) -> None:
        self._texts.close()

    def _speak(self, texts: Latest[str]) -> None:
        quiet = subprocess.DEVNULL
        for text in filter(None, texts):
            # A voice that fails must not stop the game.
            with (
                suppress(OSError),
                subprocess.Popen(
                    self._command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
                ) as speaker,
            ):
                assert speaker.stdin
                with (
                    speaker.stdin as pipe
                ):  # not as an argument, where a name could be taken for an option
                    pipe.write(text.encode() + b"\n")
                texts.outdated(within=None)
                speaker.kill()
