"""Coarse questions about a screen dump, which hold for any layout."""

import re
from dataclasses import dataclass
from statistics import correlation

#: Two pictures are compared by the brightness of this many patches on each side.
PATCHES = 12
SAMPLES = 8


@dataclass(frozen=True)
class Picture:
    width: int
    height: int
    pixels: bytes

    @classmethod
    def from_ppm(cls, content):
        header = re.match(rb"P6\s(\d+)\s(\d+)\s255\s", content)
        return cls(int(header[1]), int(header[2]), content[header.end() :])

    def colours(self):
        channels = (self.pixels[start::3] for start in range(3))
        return set(zip(*channels, strict=True))

    def share_lit(self):
        return 1 - self.pixels.count(0) / len(self.pixels)

    def turn_from(self, level):
        """Degrees anticlockwise by which this is most like `level`, turned."""
        wanted = level.patches(0)
        return max(
            (0, 90, 180, 270), key=lambda turn: correlation(self.patches(turn), wanted)
        )

    def patches(self, turn):
        steps = PATCHES * SAMPLES
        sums = [0] * PATCHES**2
        for down in range(steps):
            for across in range(steps):
                x, y = on_panel((across + 0.5) / steps, (down + 0.5) / steps, turn)
                start = 3 * (int(y * self.height) * self.width + int(x * self.width))
                patch = down // SAMPLES * PATCHES + across // SAMPLES
                sums[patch] += sum(self.pixels[start : start + 3])
        return sums


def on_panel(x, y, turn):
    """Where a place in the picture lies on a panel that shows it turned."""
    return {0: (x, y), 90: (y, 1 - x), 180: (1 - x, 1 - y), 270: (1 - y, x)}[turn]
