"""What a Wi-Fi pad's messages mean, and which are repeated or late. No clock, no I/O.

Any pad may send text that `lines` reads. Ours sends JSON with its uptime, which
shows a delay between pad and broker although neither end knows the time of day.
"""

import re
from collections import deque
from dataclasses import dataclass
from math import inf

from hardware.readers.messages import read_message, split_off_json
from hardware.readers.numbering import Numbering
from hardware.readers.reader import Heard

LONGEST_MESSAGE = 16_384
#: A tap that was held up for longer may belong to an earlier question.
LATE_AFTER = 3.0
#: Our pad gives a sign of life every second.
SILENT_AFTER = 6.0
#: A backlog comes in a rush. A delay that lasts this long is a clock that jumped.
CLOCK_JUMPED_AFTER = 10.0
#: Seconds a second; far more than two crystals differ by.
MOST_DRIFT = 0.001
_UPTIME_WRAPS_AT = 2**32
_REMEMBERED_BOOTS = 8
_REMEMBERED_MESSAGES = 32
#: Tasmota dates its messages, so two that are alike are one tap.
_TO_THE_SECOND = re.compile(r"[0-9]{2}:[0-9]{2}:[0-9]{2}")


@dataclass(frozen=True)
class _Stamp:
    """When our pad sent a message, by its own clock."""

    #: A number that the pad draws each time it starts.
    boot: int
    milliseconds: int


class _PadClock:
    """A pad's uptime against our own, from one start of the pad."""

    def __init__(self, milliseconds: int, now: float) -> None:
        self._milliseconds = milliseconds
        self._uptime = 0  # like the pad's milliseconds, but it never wraps
        self._news_at = -inf
        #: Our time less the pad's, as the quickest message showed it.
        self._offset = now
        self._heard_at = now
        self._late_since: float | None = None

    def is_timely(self, milliseconds: int, now: float) -> bool:
        half = _UPTIME_WRAPS_AT // 2
        step = (milliseconds - self._milliseconds + half) % _UPTIME_WRAPS_AT - half
        self._uptime += step
        self._milliseconds = milliseconds
        offset = now - self._uptime / 1000
        self._offset = min(offset, self._offset + MOST_DRIFT * (now - self._heard_at))
        self._heard_at = now
        if offset - self._offset > LATE_AFTER:
            if not self._has_jumped(step, now):
                return False
            self._offset, self._news_at = offset, -inf
        self._late_since = None
        return True

    def count_news(self) -> float:
        """By how many milliseconds the message just timed leads all news before it."""
        lead = self._uptime - self._news_at
        self._news_at = max(self._news_at, self._uptime)
        return lead

    def _has_jumped(self, step: int, now: float) -> bool:
        if self._late_since is None:
            self._late_since = now
        return step > 0 and now - self._late_since > CLOCK_JUMPED_AFTER


class PadMessages:
    """One pad's live messages, and whether the pad is still there."""

    def __init__(self, numbering: Numbering = Numbering.HEX) -> None:
        self._numbering = numbering
        self._is_offline = False
        self._expected_by = inf
        self._clocks: dict[int, _PadClock] = {}
        self._dated: deque[bytes] = deque(maxlen=_REMEMBERED_MESSAGES)

    def is_gone(self, now: float) -> bool:
        return self._is_offline or now > self._expected_by

    def note_status(self, payload: bytes) -> None:
        word = payload.strip().lower()
        if word in (b"online", b"offline"):
            self._is_offline = word == b"offline"

    def read(self, payload: bytes, now: float) -> list[Heard]:
        if len(payload) > LONGEST_MESSAGE:
            return []
        self._is_offline = False
        fields = _fields_of(payload)
        heard = read_message(payload, self._numbering)
        if stamp := _stamp_in(fields):
            return self._read_stamped(stamp, heard, "uid" in fields, now)
        if not heard:
            return []  # perhaps another sensor's
        self._expected_by = inf
        if _TO_THE_SECOND.search(str(fields.get("time"))):
            if payload in self._dated:
                return []
            self._dated.append(payload)
        return heard

    def _read_stamped(
        self, stamp: _Stamp, heard: list[Heard], is_a_tap: bool, now: float
    ) -> list[Heard]:
        clock = self._clock_for(stamp, now)
        is_timely = clock.is_timely(stamp.milliseconds, now)
        lead = clock.count_news() if heard else 0
        if not is_timely:
            return []
        if not is_a_tap or self._expected_by < inf:
            self._expected_by = now + SILENT_AFTER
        # To hear twice what lies on a pad does no harm. To hear a tap twice does.
        is_stale = lead < 0 or (is_a_tap and lead == 0)
        return [] if is_stale else heard

    def _clock_for(self, stamp: _Stamp, now: float) -> _PadClock:
        if stamp.boot not in self._clocks:
            if len(self._clocks) == _REMEMBERED_BOOTS:
                del self._clocks[next(iter(self._clocks))]
            self._clocks[stamp.boot] = _PadClock(stamp.milliseconds, now)
        return self._clocks[stamp.boot]


def _fields_of(payload: bytes) -> dict[str, object]:
    fields, _plain = split_off_json(payload)
    return {name.lower(): value for name, value in fields.items()}


def _stamp_in(fields: dict[str, object]) -> _Stamp | None:
    match fields:
        case {"boot": int(boot), "ms": int(milliseconds)}:
            return _Stamp(boot, milliseconds % _UPTIME_WRAPS_AT)
    return None
