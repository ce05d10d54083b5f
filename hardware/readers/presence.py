"""Decides that a tag has come or gone, for every kind of reader. No clock and no I/O.

Time here is listening time: it passes only while a working reader listens, so an outage is never
taken for absence.
"""

from collections import deque
from collections.abc import Collection
from typing import Literal, NamedTuple

#: Far more than fit on a reader. Past it, the tag heard longest ago has left.
MOST_TAGS = 64


class Change(NamedTuple):
    event: Literal["arrived", "left"]
    uid: str


class Presence:
    """The tags on one reader. Those in `resting` do not arrive if they are heard while it settles."""

    def __init__(
        self, gone_after: float, settles_in: float = 0.0, resting: Collection[str] = ()
    ) -> None:
        self._gone_after = gone_after
        self._settles_in = settles_in
        self._resting = set(resting)
        self._resting_until = settles_in
        self._last_heard: str | None = None
        self._listened = 0.0
        self._leaves_at: dict[str, float] = {}  # the tag heard longest ago comes first
        self._untold: deque[Change] = deque(maxlen=4 * MOST_TAGS)

    @property
    def settled(self) -> bool:
        """Whether every tag that lay there at the start has had time to be heard."""
        return self._listened >= self._settles_in

    def hear(self, uids: Collection[str], seconds: float) -> list[Change]:
        """Take what was heard in `seconds` of listening. Changes are held back until it has settled."""
        if self._listened >= self._resting_until:
            self._resting.clear()
        self._listened += seconds
        for uid, leaves_at in list(self._leaves_at.items()):
            if uid not in uids and self._listened >= leaves_at:
                self._leave(uid)
        for uid in uids:
            self._keep(uid)
        if not self.settled:
            return []
        changes = list(self._untold)
        self._untold.clear()
        return changes

    def resume(self) -> None:
        """The reader works again: give the tags that lay on it time to be heard anew."""
        heard_by = self._listened + self._settles_in
        self._leaves_at = {
            uid: max(leaves_at, heard_by) for uid, leaves_at in self._leaves_at.items()
        }
        # A device that is slow to start reports anew a card that it had long stopped mentioning.
        if (
            self._last_heard
            and self._last_heard not in self._leaves_at
            and self._settles_in > self._gone_after
        ):
            self._resting, self._resting_until = {self._last_heard}, heard_by

    def _keep(self, uid: str) -> None:
        self._last_heard = uid
        if uid in self._resting:
            self._resting.remove(uid)
        elif self._leaves_at.pop(uid, None) is None:
            self._untold.append(Change("arrived", uid))
        self._leaves_at[uid] = self._listened + self._gone_after
        if len(self._leaves_at) > MOST_TAGS:
            self._leave(next(iter(self._leaves_at)))

    def _leave(self, uid: str) -> None:
        del self._leaves_at[uid]
        self._untold.append(Change("left", uid))
