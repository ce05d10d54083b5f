"""Plays one sentence after another on a sound device."""

import shutil
import subprocess
from dataclasses import dataclass
from typing import Protocol, Self

from companion.formats.sound_devices import PLAYER
from companion.outputs.voice import troubles
from companion.outputs.voice.engines import ESPEAK, PATIENCE, Engine, last_line
from companion.outputs.voice.sound import Sound
from companion.outputs.voice.sound_stream import SoundStream
from companion.outputs.voice.troubles import Unspeakable


@dataclass(frozen=True)
class Recording:
    """A sentence that is ready to play."""

    text: str
    engine: Engine
    device: str
    #: None where there is no player, so that espeak-ng must play it itself.
    sound: Sound | None

    @classmethod
    def of(cls, text: str, engine: Engine, device: str) -> Self:
        if shutil.which(PLAYER):
            return cls(text, engine, device, engine.render(text))
        if engine.program == ESPEAK:
            return cls(text, engine, device, sound=None)
        raise Unspeakable(troubles.no_player())


class Playback(Protocol):
    """A sentence that has been started."""

    def stop(self) -> None:
        """From any thread."""

    def finish(self) -> bool:
        """Waits for the end. Whether it was played whole, or raises `Unspeakable`."""


class Loudspeaker:
    """Holds the sound device from the first sentence until it is told to `let_go`."""

    def __init__(self) -> None:
        self._stream: SoundStream | None = None

    def play(self, recording: Recording) -> Playback:
        if recording.sound is None:
            return _EspeakAlone(recording)
        stream = self._stream_for(recording.device, recording.sound)
        stream.start(recording.sound)
        return stream

    def let_go(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()

    def _stream_for(self, device: str, sound: Sound) -> SoundStream:
        stream = self._stream
        if stream and stream.is_open and stream.device == device:
            is_mute = not sound.samples  # and so has no rate of its own
            if is_mute or stream.rate == sound.rate:
                return stream
        self.let_go()
        self._stream = SoundStream(device, sound.rate)
        return self._stream


class _EspeakAlone:
    """espeak-ng can do without a player, on the default device."""

    def __init__(self, recording: Recording) -> None:
        self._recording = recording
        self._was_stopped = False
        try:
            self._process = subprocess.Popen(
                [ESPEAK, *recording.engine.options],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
            )
        except OSError as error:
            raise self._failure(error.strerror or "") from None

    def stop(self) -> None:
        self._was_stopped = True
        self._process.kill()

    def finish(self) -> bool:
        try:
            _, said = self._process.communicate(self._recording.text.encode(), PATIENCE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.communicate()
            raise self._failure("it hangs") from None
        if self._was_stopped:
            return False
        complaint = last_line(said)
        # It ends with 0 even then.
        if self._process.returncode or complaint.startswith("error:"):
            raise self._failure(complaint.removeprefix("error: "))
        return True

    def _failure(self, error: str) -> Unspeakable:
        return Unspeakable(troubles.cannot_play(self._recording.device, error))
