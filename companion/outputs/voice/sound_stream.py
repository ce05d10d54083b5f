"""A sound device that is kept open, and fed silence between sentences.

An HDMI screen is mute for a while each time the device is opened, which would swallow
a short sentence whole.
"""

import re
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count

from companion.formats.sound_devices import PLAYER
from companion.outputs.voice import troubles
from companion.outputs.voice.engines import PATIENCE, last_line
from companion.outputs.voice.sound import SAMPLE_BYTES, Sound
from companion.outputs.voice.troubles import Unspeakable

# All in seconds.
WAKES_IN = 1.5
CHUNK, BUFFER = 0.05, 0.2
DRAINS_WITHIN = 1.0
#: Fed a little too fast, a sound card never runs dry, and sets the pace itself.
HASTE = 1.05
#: In bytes. What waits in the pipe delays each sentence, and cannot be cut off.
SMALLEST_PIPE = 4096


class SoundStream:
    """Plays one sound at a time, at one sample rate. Any thread may `stop` it."""

    def __init__(self, device: str, rate: int) -> None:
        self.device, self.rate = device, rate
        self._unplayed = memoryview(b"")
        self._was_stopped = self._has_ended = False
        self._complaint = ""
        self._changed = threading.Condition()
        self._closing = threading.Event()
        try:
            self._said = tempfile.TemporaryFile()  # noqa: SIM115
            self._player = subprocess.Popen(
                [
                    *(PLAYER, "--quiet", f"--device={device}", "--file-type=raw"),
                    *("--format=S16_LE", "--channels=1", f"--rate={rate}"),
                    f"--buffer-time={round(BUFFER * 1e6)}",
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=self._said,
                bufsize=0,
                pipesize=SMALLEST_PIPE,
            )
        except OSError as error:
            raise self._failure(error.strerror or "") from None
        self._feeder = threading.Thread(target=self._feed, name="sound", daemon=True)
        self._feeder.start()

    @property
    def is_open(self) -> bool:
        return not (self._has_ended or self._closing.is_set())

    def start(self, sound: Sound) -> None:
        with self._changed:
            self._unplayed, self._was_stopped = memoryview(sound.samples), False

    def stop(self) -> None:
        with self._changed:
            self._unplayed, self._was_stopped = memoryview(b""), True
            self._changed.notify_all()

    def finish(self) -> bool:
        """Waits for the end. Whether it was played whole, or raises `Unspeakable`."""
        with self._changed:
            seconds = len(self._unplayed) / SAMPLE_BYTES / self.rate
            is_over = self._changed.wait_for(
                lambda: self._has_ended or not self._unplayed, seconds + PATIENCE
            )
            if not self._unplayed:
                return not self._was_stopped
        self.close()
        raise self._failure(self._complaint if is_over else "it hangs")

    def close(self) -> None:
        self._closing.set()
        self._feeder.join(DRAINS_WITHIN)
        self._player.kill()

    def _feed(self) -> None:
        assert self._player.stdin
        size, began = round(CHUNK * self.rate) * SAMPLE_BYTES, time.monotonic()
        with suppress(OSError), self._player.stdin as pipe:
            for fed in count(step=CHUNK):
                if self._closing.wait(began + fed / HASTE - time.monotonic()):
                    break
                samples = self._take(size) if fed >= WAKES_IN else b""
                pipe.write(samples.ljust(size, b"\0"))
        self._player.wait()
        with self._said, self._changed:
            self._said.seek(0)
            self._complaint = re.sub(
                r"^aplay: \w+:\d+: ", "", last_line(self._said.read())
            )
            self._has_ended = True
            self._changed.notify_all()

    def _take(self, size: int) -> bytes:
        with self._changed:
            samples, self._unplayed = self._unplayed[:size], self._unplayed[size:]
            self._changed.notify_all()
        return bytes(samples)

    def _failure(self, error: str) -> Unspeakable:
        return Unspeakable(troubles.cannot_play(self.device, error))
