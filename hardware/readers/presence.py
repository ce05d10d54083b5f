"""Decides that a tag has come or gone, for every kind of reader. No clock, no I/O.

Time here is listening time: it passes only while a working reader listens, so an
outage is never taken for absence.
"""

from collections import deque
from collections.abc import Collection
from math import inf
from typing import NamedTuple

from hardware.readers.reader import Holding, ReaderEventKind, Removed, Sighting

#: Far more than fit on a reader. Past it, the tag heard longest ago has left.
MOST_TAGS = 64
#: Firmware reports even one missed poll as a removal, and our Wi-Fi pad polls every
#: 0.2 s. Any longer, and a card that only brushed that pad would be turned up.
BACK_WITHIN = 0.28


class Change(NamedTuple):
    """A tag that has come or gone."""

    event: ReaderEventKind
    uid: str
    outlasted_by: str | None = None


class Presence:
    """The tags on one reader. The times are those of `Reader`.

    Tags in `resting` have been counted before. They do not arrive if they are heard
    while the reader settles.
    """

    def __init__(
        self,
        gone_after: float,
        settles_in: float = 0.0,
        resting: Collection[str] = (),
        repeats_within: float = 0.0,
    ) -> None:
        #: Whether the device says when a tag is lifted. Silence then means no change.
        self.is_told_of_lifting = False
        self._gone_after = gone_after
        self._settles_in = settles_in
        self._repeats_within = repeats_within
        self._resting = set(resting)
        # A resting tag that is repeated slowly takes longer to be heard.
        self._settled_at = max(settles_in, repeats_within) if resting else settles_in
        self._resting_until = self._settled_at
        self._latest: str | None = None
        self._listened = 0.0
        self._leaves_at: dict[str, float] = {}  # the tag heard longest ago comes first
        self._latest_stays_until = 0.0
        self._untold: deque[Change] = deque(maxlen=4 * MOST_TAGS)

    @property
    def settled(self) -> bool:
        """Whether every tag that lay there at the start has had time to be heard."""
        return self._listened >= self._settled_at

    @property
    def present(self) -> frozenset[str]:
        return frozenset(self._leaves_at)

    @property
    def may_be_resting(self) -> frozenset[str]:
        """For a reader that mentions a tag only once, that includes the latest."""
        latest = [self._latest] if self._latest else []
        return self.present.union(self._resting, latest)

    def hear(self, sightings: Collection[Sighting], seconds: float) -> list[Change]:
        """Take what was heard in `seconds`. Changes wait until it has settled."""
        if self._listened >= self._resting_until:
            self._resting.clear()
        self._listened += seconds
        for uid in list(self._leaves_at):
            if uid not in sightings and self._is_overdue(uid):
                self._leave(uid)
        for sighting in sightings:
            self._take(sighting)
        if not self.settled:
            return []
        changes = list(self._untold)
        self._untold.clear()
        return changes

    def resume(self) -> None:
        """The reader works again: give the tags on it time to be heard anew."""
        heard_by = self._listened + self._settles_in
        for uid, leaves_at in self._leaves_at.items():
            if leaves_at == inf:  # what was said before an outage must be said again
                self._leaves_at[uid] = heard_by
            else:
                self._leaves_at[uid] = max(leaves_at, heard_by)
        self._latest_stays_until = heard_by + self._repeats_within
        # A board that restarts reports anew a card that it had stopped mentioning.
        restarts = self._settles_in > self._gone_after
        if restarts and self._latest and self._latest not in self._leaves_at:
            self._resting, self._resting_until = {self._latest}, heard_by

    def _take(self, sighting: Sighting) -> None:
        match sighting:
            case Removed(uid):
                self.is_told_of_lifting = True
                self._miss([uid])
            case Holding(uids):
                self.is_told_of_lifting = True
                self._hold(uids)
            case str(uid) if self.is_told_of_lifting:
                self._hold([uid])  # it hears one at a time, and may not mention a swap
            case str(uid):
                self._keep(uid)

    def _hold(self, uids: Collection[str]) -> None:
        self._miss(self.present)
        for uid in uids:
            self._keep(uid)
            self._leaves_at[uid] = inf

    def _miss(self, uids: Collection[str]) -> None:
        for uid in self.present.intersection(uids):
            soon = self._listened + BACK_WITHIN
            self._leaves_at[uid] = min(self._leaves_at[uid], soon)
            if uid == self._latest:
                self._latest_stays_until = 0.0

    def _is_overdue(self, uid: str) -> bool:
        if uid == self._latest and self._listened < self._latest_stays_until:
            return False
        return self._listened >= self._leaves_at[uid]

    def _keep(self, uid: str) -> None:
        self._latest = uid
        self._latest_stays_until = self._listened + self._repeats_within
        if uid in self._resting:
            self._resting.remove(uid)
        elif self._leaves_at.pop(uid, None) is None:
            self._untold.append(Change(ReaderEventKind.ARRIVED, uid))
        self._leaves_at[uid] = self._listened + self._gone_after
        if len(self._leaves_at) > MOST_TAGS:
            self._leave(next(iter(self._leaves_at)))

    def _leave(self, uid: str) -> None:
        del self._leaves_at[uid]
        later = self._latest if self._latest in self._leaves_at else None
        self._untold.append(Change(ReaderEventKind.LEFT, uid, later))
