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

    #: What the organiser calls it.
    number: int
    id: str
    night: int = EARLIER
    #: Whether it has ever had a result. From then on, its night is fixed.
    has_ended: bool = False
    struck: bool = False
    #: Its latest score sheets: a record may have been exported before a mend.
    sheets: tuple[str, ...] = ()
    reports: dict[str, GameReport] = field(default_factory=dict)

    @property
    def source(self) -> str:
        """Whose report stands: inputs are only ever added, so the furthest game's."""

        def progress(source: str) -> tuple[int, int, str]:
            report = self.reports[source]
            return report.inputs, report.revision, source

        return max(self.reports, key=progress)

    def told(self, source: str, report: GameReport, tonight: int) -> Self:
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
            reports={**self.reports, source: report},
        )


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
    ended = [(game, game.source) for game in games if game.has_ended]
    played = {sheet for game, _source in ended for sheet in game.sheets}
    for game, source in ended:
        report, state = game.reports[source], State.COUNTED
        if game.struck:
            state = State.STRUCK
        elif report.result is None:
            state = State.REOPENED
        elif report.imported and report.result.sheet in played:
            state = State.COPY
        yield ListedGame(game.number, game.night, source, state, report)


def counted_games(games: Iterable[ClubGame]) -> list[Counted]:
    """In the order that they are rated, which owes nothing to that of messages."""
    in_order = sorted(
        (each for each in list_games(games) if each.state is State.COUNTED),
        key=lambda each: (each.night, each.report.number, each.report.id),
    )
    return [
        Counted(each.night, each.report.result)
        for each in in_order
        if each.report.result
    ]
