"""Anything that prints one UID a line, such as an Arduino with a stock sketch."""

import os
import re
from functools import partial

from hardware.readers.messages import as_text, read_message
from hardware.readers.numbering import Numbering
from hardware.readers.port import StreamReader
from hardware.readers.reader import Heard
from hardware.readers.trouble import Trouble
from hardware.readers.uid_trust import NOISE

USUAL_BAUD = 9600
#: Of a longer line, the start and the end are read.
LONGEST_LINE, KEPT_OF_EACH_END = 4096, 200
LONGEST_BURST = 400
#: A line that has been unfinished for this long was cut off.
LONGEST_PAUSE = 1.0
#: Opening a USB port resets the board, which then reports the card on it anew.
BOARD_RESTARTS_IN = 2.5
#: A line that has lost its head could pass for a shorter UID. With this in its
#: place it reads as damaged, and only a UID that is called one counts.
LOST_HEAD = b"00 \xff\xff"
#: Bytes that come this close together are one burst, such as all about one card.
BURST_GAP = 0.3


class LinesParser:
    """Cuts bytes into lines, and notices when they are not text at all."""

    def __init__(self, numbering: Numbering = Numbering.HEX) -> None:
        self._numbering = numbering
        self._pending = b""
        self._is_first_moment = False
        self._burst = b""
        self._burst_is_legible = False

    @classmethod
    def joining_midway(cls, numbering: Numbering = Numbering.HEX) -> "LinesParser":
        """For a port just opened, where bytes that come at once are a line's tail."""
        parser = cls(numbering)
        parser._is_first_moment = True
        return parser

    def feed(self, data: bytes) -> list[Heard]:
        if self._is_first_moment:
            self._pending, self._is_first_moment = LOST_HEAD, False
        *lines, rest = re.split(rb"[\r\n]", self._pending + data)
        self._pending = _shortened(rest)
        heard = [each for line in lines for each in self._read(line)]
        self._burst += data
        if heard or any(map(_is_legible, lines)):
            self._burst_is_legible = True
        if len(self._burst) > LONGEST_BURST:
            heard += self._end_burst()
        return heard

    def silence(self, seconds: float) -> list[Heard]:
        self._is_first_moment = False
        heard = self._end_burst() if seconds > BURST_GAP else []
        if seconds > LONGEST_PAUSE and self._pending:
            unfinished, self._pending = self._pending, b""
            if any(isinstance(each, str) for each in self._read(unfinished)):
                heard.append(Trouble.NO_LINE_END)
        return heard

    def _read(self, line: bytes) -> list[Heard]:
        return read_message(_shortened(line), self._numbering)

    def _end_burst(self) -> list[Heard]:
        burst, was_legible = self._burst, self._burst_is_legible
        self._burst, self._burst_is_legible = b"", False
        is_a_glitch = len(burst) < 4 and not burst.strip(b"\x00\xff\r\n")
        if was_legible or is_a_glitch or _share_of_noise(burst) < 0.25:
            return []
        return [Trouble.GARBLED]


class Lines(StreamReader):
    """A board on a serial port, which prints a line for each tag."""

    #: Many sketches print a resting card again after `delay(1000)`.
    repeats_within = 1.5

    def __init__(
        self,
        name: str,
        path: str,
        baud: int = USUAL_BAUD,
        numbering: Numbering = Numbering.HEX,
    ) -> None:
        make_parser = partial(LinesParser.joining_midway, numbering)
        super().__init__(name, path, make_parser, baud)
        if re.search(r"tty(ACM|USB)|/by-id/", f"{path} {os.path.realpath(path)}"):
            self.settles_in = BOARD_RESTARTS_IN


def _shortened(line: bytes) -> bytes:
    if len(line) <= LONGEST_LINE:
        return line
    return line[:KEPT_OF_EACH_END] + b"\xff" + LOST_HEAD + line[-KEPT_OF_EACH_END:]


def _is_legible(line: bytes) -> bool:
    """Judged by its end, since a board may start with noise before its banner."""
    return len(line) >= 6 and NOISE not in as_text(line)[-6:]


def _share_of_noise(data: bytes) -> float:
    text = as_text(data.translate(None, b"\r\n"))
    return text.count(NOISE) / max(1, len(text))
