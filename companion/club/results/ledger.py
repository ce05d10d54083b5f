"""All that the club remembers: reports, and what the organiser decided."""

import time
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.club.history import report_of
from companion.club.protocol.reports import (
    NOT_HELD,
    GameReport,
    Version,
    report_fields,
    report_from,
)
from companion.club.results.games import (
    OWN_HISTORY,
    UNNUMBERED,
    ClubGame,
    ListedGame,
    list_games,
)
from companion.engine.names import name_key
from companion.language.text import Text, Words
from companion.storage.club_records import (
    DAMAGED_LEDGER,
    GAME,
    NIGHT,
    SPELLINGS,
    TABLES,
    ClubRecords,
)
from companion.storage.errors import Replaced
from companion.storage.rescue.steps import Tell
from companion.storage.store import Store, open_store, to_standard_error

MOST_GAMES_OF_A_TABLE = 20_000
MOST_GAMES = 500_000
#: A table on the club's computer shares its database, and must get a turn.
_REPORTS_AT_A_TIME, _PAUSE = 200, 0.03
_WAS_DAMAGED = Text(
    "The club's ledger from the earlier version was damaged. The tables send their "
    "games again. Check the rest: `companion club games --all`."
)


class Ledger:
    """Held in memory, and on disk when a change returns. Not for two threads at once.

    Several processes may have it open: a running club and the organiser's commands.
    """

    def __init__(self, store: Store) -> None:
        self._journal, self._database = store.journal, store.database
        self._records = ClubRecords(store.database)
        self._floor = store.database.manifest().floor
        #: Of the records as they are in memory. None if they must be read again.
        self._digest: int | None = None
        self._imported_to = 0
        self._games_of = Counter[str]()
        self._last_number = 0
        self.games: dict[str, ClubGame] = {}
        #: From the key of a spelling to the name that it was merged into.
        self.spellings: dict[str, str] = {}
        #: Those that have joined, and have not been removed.
        self.tables: frozenset[str] = frozenset()
        self.night = 1
        #: The last game that had ended, as far as the club knew, when this night began.
        self._last_before_tonight = 0
        #: Grows whenever the standings may have changed.
        self.edition = 0
        #: Until the next night begins.
        self._was_damaged = False
        self.refresh()

    def refresh(self) -> None:
        """Take in what other processes have changed, and have imported."""
        if self._database.was_moved:
            raise Replaced
        with self._database.snapshot():
            self._catch_up()
        changed, revision = self._journal.changed_since(self._imported_to)
        reports = map(report_of, changed)
        self.take([(OWN_HISTORY, report) for report in reports if report.imported])
        self._imported_to = revision

    @property
    def notices(self) -> list[Words]:
        return [_WAS_DAMAGED] if self._was_damaged else []

    def listed(self) -> list[ListedGame]:
        """The games that have ended, by number."""
        return sorted(list_games(self.games.values()), key=lambda game: game.number)

    def is_news(self, game: ListedGame) -> bool:
        """Whether it is tonight's, or became known tonight."""
        return game.night == self.night or game.number > self._last_before_tonight

    def held(self, source: str, game_id: str) -> Version:
        game = self.games.get(game_id)
        report = game.reports.get(source) if game else None
        return report.version if report else NOT_HELD

    def take(
        self, reports: Sequence[tuple[str, GameReport]], twins: Collection[str] = ()
    ) -> set[str]:
        """Store what is new. Gives the sources that are over the limit."""
        news = [
            (source, report)
            for source, report in reports
            if report.version > self.held(source, report.id)
        ]
        too_many = set()
        for first in range(0, len(news), _REPORTS_AT_A_TIME):
            if first:
                time.sleep(_PAUSE)
            with self.changing():
                for source, report in news[first : first + _REPORTS_AT_A_TIME]:
                    if self._has_room(source, report.id):
                        self._take(source, report, source in twins)
                    else:
                        too_many.add(source)
        return too_many

    def amend(self, games: Iterable[ClubGame]) -> None:
        """Store the organiser's changes. Call it within `changing`."""
        for game in games:
            self._put(game)
        self.edition += 1

    def spell(self, spellings: Mapping[str, str | None]) -> None:
        """Count each spelling as that name, or as itself again for None."""
        with self.changing():
            keyed = {name_key(other): name for other, name in spellings.items()}
            merged = (self.spellings | keyed).items()
            self.spellings = {key: name for key, name in merged if name is not None}
            self._save({SPELLINGS: self.spellings})
            self.edition += 1

    def begin_night(self) -> None:
        with self.changing():
            self.night += 1
            self._last_before_tonight, self._was_damaged = self._last_number, False
            night = {"number": self.night, "after": self._last_number}
            self._save({NIGHT: night, DAMAGED_LEDGER: False})
            self.edition += 1

    def change_tables(
        self, joined: Iterable[str] = (), gone: Iterable[str] = ()
    ) -> None:
        with self.changing():
            tables = self.tables.union(joined).difference(gone)
            if tables != self.tables:
                self.tables = tables
                self._save({TABLES: sorted(tables)})

    @contextmanager
    def changing(self) -> Iterator[None]:
        """The ledger is up to date in the block, and no other process changes it."""
        try:
            with self._database.change():
                self._catch_up()
                yield
        except BaseException:
            self._digest = None  # memory may be ahead of the disk now
            raise

    def _has_room(self, source: str, game_id: str) -> bool:
        is_over = self._games_of[source] >= MOST_GAMES_OF_A_TABLE
        is_full = len(self.games) >= MOST_GAMES or (is_over and source != OWN_HISTORY)
        return not is_full or self.held(source, game_id) != NOT_HELD

    def _take(self, source: str, report: GameReport, has_twin: bool) -> None:
        before = self.games.get(report.id) or ClubGame(UNNUMBERED, report.id)
        game = before.told(source, report, self.night, has_twin)
        if game is before:
            return
        if game.has_ended and not before.has_ended:
            self._last_number += 1
            game = replace(game, number=self._last_number)
        self._put(game)
        self._games_of[source] += source not in before.reports
        self.edition += game.has_ended

    def _put(self, game: ClubGame) -> None:
        self.games[game.id] = game
        self._save({GAME + game.id: _game_fields(game)})

    def _save(self, values: Mapping[str, Any]) -> None:
        self._records.put(values)
        self._digest = self._database.manifest().club_digest

    def _catch_up(self) -> None:
        manifest = self._database.manifest()
        if manifest.floor != self._floor:
            raise Replaced
        if manifest.club_digest != self._digest:
            self._load(self._records.everything())
            self._digest = manifest.club_digest

    def _load(self, records: Mapping[str, Any]) -> None:
        games = [
            _game_from(key.removeprefix(GAME), fields)
            for key, fields in records.items()
            if key.startswith(GAME)
        ]
        self.games = {game.id: game for game in games}
        self._games_of = Counter(source for game in games for source in game.reports)
        self._last_number = max((game.number for game in games), default=0)
        # An earlier version told more spellings apart.
        spellings = records.get(SPELLINGS, {}).items()
        self.spellings = {name_key(key): name for key, name in spellings}
        self.tables = frozenset(records.get(TABLES, ()))
        night = records.get(NIGHT, {})
        # The games' nights count too, in case a rescue has lost this record.
        self.night = max([night.get("number", 1), *(game.night for game in games)])
        self._last_before_tonight = night.get("after", 0)
        self._was_damaged = records.get(DAMAGED_LEDGER, False)
        self.edition += 1


@contextmanager
def open_ledger(home: Path, tell: Tell = to_standard_error) -> Iterator[Ledger]:
    """Damage is rescued, and `SetAside` then reports it."""
    with open_store(home, "write", tell) as store:
        yield Ledger(store)


def _game_fields(game: ClubGame) -> dict[str, Any]:
    return {
        "number": game.number,
        "night": game.night,
        "has_ended": game.has_ended,
        "struck": game.struck,
        "struck_with_table": game.struck_with_table,
        "sheets": game.sheets,
        "reports": {table: report_fields(each) for table, each in game.reports.items()},
    }


def _game_from(game_id: str, fields: Mapping[str, Any]) -> ClubGame:
    return ClubGame(
        number=fields["number"],
        id=game_id,
        night=fields["night"],
        has_ended=fields["has_ended"],
        struck=fields["struck"],
        struck_with_table=fields["struck_with_table"],
        sheets=tuple(fields["sheets"]),
        reports={table: report_from(each) for table, each in fields["reports"].items()},
    )
