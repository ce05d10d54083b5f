"""The club's games, and which of them count."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from companion.club.protocol.reports import GameReport, Result

#: Sources of reports that are no table. No table's name holds `$`.
PAPER, OWN_HISTORY = "$paper", "$imported"
#: The night of a game that was over before the club heard of it.
EARLIER = 0
#: The number of a game that has not ended yet.
UNNUMBERED = 0
#: After a table's name: another SD card that has reported under that name.
_OTHER_CARD = "#"
_SHEETS_KEPT = 4


class State(StrEnum):
    COUNTED = "counted"
    STRUCK = "struck"
    REOPENED = "reopened"
    #: An imported record of a game that a table has reported itself.
    COPY = "copy"


@dataclass(frozen=True, slots=True)
class ClubGame:
    """One game, with the latest report from each table that holds it.

    Several do after a table is renamed, or its backup is restored on another.
    """

    #: What the organiser calls it. Given when the club hears of its end.
    number: int
    id: str
    night: int = EARLIER
    #: Whether it has ever had a result. From then on, only the organiser moves it.
    has_ended: bool = False
    #: By its number, and with all the games of its table. Each is undone apart.
    struck: bool = False
    struck_with_table: bool = False
    #: Its latest score sheets: a record may have been exported before a mend.
    sheets: tuple[str, ...] = ()
    reports: dict[str, GameReport] = field(default_factory=dict)

    @property
    def is_struck(self) -> bool:
        return self.struck or self.struck_with_table

    def standing_report(self) -> tuple[str, GameReport]:
        """With its source. Inputs are only ever added, so it is the furthest."""

        def progress(source: str) -> tuple[bool, int, int, str]:
            report = self.reports[source]
            return not report.imported, report.inputs, report.revision, source

        source = max(self.reports, key=progress)
        return source.removesuffix(_OTHER_CARD), self.reports[source]

    def told(
        self, source: str, report: GameReport, tonight: int, has_twin: bool = False
    ) -> Self:
        """The game with that report, or itself if the report is old news."""
        held = self.reports.get(source)
        if held and held.version >= report.version:
            return self
        is_tonights = report.recent or report.result is None
        sheets = self.sheets
        if report.result and not report.imported and report.result.sheet not in sheets:
            sheets = (*sheets, report.result.sheet)[-_SHEETS_KEPT:]
        return replace(
            self,
            sheets=sheets,
            night=tonight if is_tonights and not self.has_ended else self.night,
            has_ended=self.has_ended or report.result is not None,
            reports=self._reports_with(source, report, has_twin),
        )

    def _reports_with(
        self, source: str, report: GameReport, has_twin: bool
    ) -> dict[str, GameReport]:
        """A card that is behind takes no result away, unless it ends the game anew.

        While two tables share the name, not even then: they would take turns.
        """
        reports = dict(self.reports)
        ahead = reports.pop(source + _OTHER_CARD, reports.get(source))
        is_behind = ahead and ahead.result and ahead.inputs > report.inputs
        if ahead and is_behind and (has_twin or report.result is None):
            reports[source + _OTHER_CARD] = ahead
        return reports | {source: report}


class ListedGame(NamedTuple):
    """A game that has ended, as the organiser sees it."""

    number: int
    night: int
    source: str
    state: State
    report: GameReport


class Counted(NamedTuple):
    night: int
    result: Result


def list_games(games: Iterable[ClubGame]) -> Iterator[ListedGame]:
    ended = [game for game in games if game.has_ended]
    played = {sheet for game in ended for sheet in game.sheets}
    for game in ended:
        (source, report), state = game.standing_report(), State.COUNTED
        if game.is_struck:
            state = State.STRUCK
        elif report.result is None:
            state = State.REOPENED
        elif report.imported and report.result.sheet in played:
            state = State.COPY
        yield ListedGame(game.number, game.night, source, state, report)


def in_rating_order(games: Iterable[ListedGame]) -> list[ListedGame]:
    """It owes nothing to the order of messages."""
    return sorted(
        games, key=lambda game: (game.night, game.report.number, game.report.id)
    )


def counted_games(games: Iterable[ListedGame]) -> list[Counted]:
    return [
        Counted(game.night, game.report.result)
        for game in in_rating_order(games)
        if game.state is State.COUNTED and game.report.result
    ]
