"""Anything that prints one UID a line, such as an Arduino with a stock sketch."""

import os
import re
import time
from collections.abc import Collection

from hardware.readers.port import StreamReader

USUAL_BAUD = 9600
LONGEST_LINE = 200
UID_BYTES = (4, 5, 7, 10)
_BYTE = r"(?:0x)?[0-9a-f]{1,2}"
#: One kind of gap throughout: a line of a memory dump has a wider one after its page number.
_UID = re.compile(
    rf"{_BYTE}( |  |:|-|: )(?:{_BYTE}\1){{2,8}}{_BYTE}|(?:0x)?(?:[0-9a-f]{{2}}){{4,10}}"
)
_AFTER_LABEL = re.compile(
    r".*(?:uid(?: tag| value| is)?|in hex|(?:card|tag) id)(?:\s*[:=]|\s)(.*)", re.DOTALL
)
_AFTER_NOISE = re.compile(r"(.*[^ -~\t])?(.*)", re.DOTALL)
#: What follows such a beginning is the rest of a damaged UID, and could pass for a shorter one.
_BEGUN = re.compile(r"[0-9a-f]{2}[ :-]|[0-9a-f]{2}[^ -~]+$")
#: A line that has been unfinished for this long was cut off.
LONGEST_PAUSE = 1.0
#: Opening a USB port resets the board, which then reports the card that lies on it anew.
BOARD_RESTARTS_IN = 2.5


class LinesParser:
    def __init__(self) -> None:
        self._pending = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, rest = re.split(rb"[\r\n]", self._pending + data)
        self._pending = rest[-LONGEST_LINE:]
        return [
            uid
            for line in lines
            if (uid := _uid_in(line[-LONGEST_LINE:].decode("latin-1").lower()))
        ]


class Lines(StreamReader):
    def __init__(self, name: str, path: str, baud: int = USUAL_BAUD) -> None:
        super().__init__(name, path, LinesParser, baud)
        if re.search(r"tty(ACM|USB)|/by-id/", f"{path} {os.path.realpath(path)}"):
            self.settles_in = BOARD_RESTARTS_IN

    def open(self) -> None:
        super().open()
        self._heard_at: float | None = None

    def listen(self) -> Collection[str]:
        data, now = self._port.read(), time.monotonic()
        if self._heard_at is None:
            # Bytes that come at once may be the tail of a line, which could pass for a shorter UID.
            data, self._heard_at = data and b"?" + data, now
        if data:
            if now - self._heard_at > LONGEST_PAUSE:
                self._parser = LinesParser()
            self._heard_at = now
        return self._parser.feed(data)


def _uid_in(line: str) -> str | None:
    line = re.sub(r"[^!-~]+$", "", line)
    if labelled := _AFTER_LABEL.fullmatch(line):
        text = labelled[1].strip(" \t")
    elif (bare := _AFTER_NOISE.fullmatch(line)) and not _BEGUN.search(bare[1] or ""):
        text = bare[2].strip(" \t")
    else:
        return None
    if not _UID.fullmatch(text):
        return None
    *most, last = [part.removeprefix("0x") for part in re.split(r"[ :-]+", text)]
    # Some sketches print 04 as 4, but a short last byte among whole ones was cut off.
    if len(last) == 1 and all(len(part) == 2 for part in most):
        return None
    digits = "".join(part.zfill(2) for part in (*most, last))
    return digits.upper() if len(digits) // 2 in UID_BYTES else None
