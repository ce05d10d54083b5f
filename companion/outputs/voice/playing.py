"""Plays one sentence on a sound device."""

import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from typing import Self

from companion.formats.sound_devices import PLAYER
from companion.outputs.voice import troubles
from companion.outputs.voice.engines import ESPEAK, PATIENCE, Engine, last_line
from companion.outputs.voice.troubles import Unspeakable


@dataclass(frozen=True)
class Recording:
    """A sentence that is ready to play: a command, and its standard input."""

    command: tuple[str, ...]
    content: bytes
    device: str
    seconds: float = 0

    @classmethod
    def of(cls, text: str, engine: Engine, device: str) -> Self:
        if shutil.which(PLAYER):
            sound = engine.render(text)
            command = (PLAYER, "--quiet", f"--device={device}")
            return cls(command, sound.as_wav(), device, sound.seconds)
        if engine.program == ESPEAK:  # it can do without, on the default device
            return cls((ESPEAK, *engine.options), text.encode(), device)
        raise Unspeakable(troubles.no_player())


class Playback:
    """Starts at once. Any thread may `stop` it."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._was_stopped = False
        try:
            with tempfile.TemporaryFile() as content:
                content.write(recording.content)
                content.seek(0)
                self._player = subprocess.Popen(
                    recording.command,
                    stdin=content,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.PIPE,
                )
        except OSError as error:
            raise self._failure(error.strerror or "") from None

    def stop(self) -> None:
        self._was_stopped = True
        self._player.kill()

    def finish(self) -> bool:
        """Waits for the end. Whether it was played whole, or raises `Unspeakable`."""
        try:
            _, said = self._player.communicate(
                timeout=self._recording.seconds + PATIENCE
            )
        except subprocess.TimeoutExpired:
            self._player.kill()
            self._player.communicate()
            raise self._failure("it hangs") from None
        if self._was_stopped:
            return False
        complaint = last_line(said)
        # espeak-ng ends with 0 even then.
        if self._player.returncode or complaint.startswith("error:"):
            raise self._failure(re.sub(r"^aplay: \w+:\d+: |^error: ", "", complaint))
        return True

    def _failure(self, error: str) -> Unspeakable:
        return Unspeakable(troubles.cannot_play(self._recording.device, error))
