"""Which reports a table still owes the club. No network, and no clock."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from companion.club.protocol.reports import MOST_OFFERED, GameReport, Version

#: Ids as the keys of a dictionary: an ordered set, whose newest comes last.
_Ids = dict[str, None]


class Outbox:
    """The latest report of each game, and which of them are yet to be confirmed."""

    def __init__(self) -> None:
        self._reports: dict[str, GameReport] = {}
        self._unsent: _Ids = {}
        self._unconfirmed: _Ids = {}

    @property
    def owed(self) -> int:
        return len(self._unconfirmed)

    def note(self, reports: Iterable[GameReport]) -> None:
        """What the journal says now. A tap in mid-game is no news."""
        for report in reports:
            known = self._reports.get(report.id)
            if known is None:
                self._owe(report)
            elif report.version.fingerprint != known.version.fingerprint:
                self._owe(_past(known.revision, report))

    def doubt_the_broker(self) -> None:
        """It may have lost what it retained, and the club may have missed anything."""
        self._unsent = dict.fromkeys(self._reports)
        self.doubt_the_club()

    def doubt_the_club(self) -> None:
        self._unconfirmed = dict.fromkeys(self._reports)

    def take_reports(self, most: int) -> list[GameReport]:
        """Newest first, so that tonight's game does not wait behind last year's."""
        ids = [self._unsent.popitem()[0] for _ in range(min(most, len(self._unsent)))]
        return [self._reports[game] for game in ids]

    def offer(self) -> list[str]:
        return list(islice(reversed(self._unconfirmed), MOST_OFFERED))

    def receive(self, receipt: Mapping[str, Version]) -> bool:
        """Whether it confirmed anything."""
        owed = self.owed
        for game, held in reversed(list(receipt.items())):
            if game not in self._unconfirmed:
                continue
            report = self._reports[game]
            if held.fingerprint != report.version.fingerprint:
                # An older copy of the journal, put back by hand, repeats revisions.
                self._owe(_past(held.revision, report))
            elif held.revision < report.revision:
                self._owe(report)
            else:
                del self._unconfirmed[game]
                self._unsent.pop(game, None)
                self._reports[game] = replace(report, revision=held.revision)
        return self.owed < owed

    def _owe(self, report: GameReport) -> None:
        self._reports.pop(report.id, None)
        self._reports[report.id] = report
        for ids in (self._unsent, self._unconfirmed):
            ids.pop(report.id, None)
            ids[report.id] = None


def _past(revision: int, report: GameReport) -> GameReport:
    return replace(report, revision=max(report.revision, revision + 1))
