"""Rendered speech."""

import wave
from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Self

#: Of 32,767. Anything quieter at either end is the engine's own padding.
SILENCE = 200
#: In seconds, before and after each sentence.
MARGIN = 0.1
SAMPLE_BYTES = 2


@dataclass(frozen=True)
class Sound:
    """One channel of 16 bits, which is what every engine here writes."""

    samples: bytes
    rate: int

    @classmethod
    def from_file(cls, path: Path) -> Self:
        """Without its padding, which is a whole second in Open JTalk."""
        with wave.open(str(path)) as file:
            rate = file.getframerate()
            samples = array("h", file.readframes(file.getnframes()))
        places = range(len(samples))
        first = next((at for at in places if abs(samples[at]) > SILENCE), None)
        if first is None:
            return cls(b"", rate)
        last = next(at for at in reversed(places) if abs(samples[at]) > SILENCE)
        margin = bytes(round(MARGIN * rate) * samples.itemsize)
        return cls(margin + samples[first : last + 1].tobytes() + margin, rate)

    @property
    def seconds(self) -> float:
        return len(self.samples) / SAMPLE_BYTES / self.rate
