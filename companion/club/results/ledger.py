"""All that the club remembers: reports, and what the organiser decided."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from companion.club.protocol.checking import Malformed
from companion.club.protocol.reports import (
    NOT_HELD,
    GameReport,
    Version,
    read_report,
    spell_report,
)
from companion.club.results import ledger_file
from companion.club.results.games import ClubGame
from companion.engine.errors import BadInput, Explained
from companion.engine.names import name_key
from companion.language.text import Text, Words
from companion.storage.errors import Damaged

MOST_GAMES_OF_A_TABLE = 20_000
MOST_GAMES = 500_000


class Replaced(Explained):
    """What is written from now on would go to a file that no longer has a name."""


class Ledger:
    """Held in memory, and on disk when a change returns. Not for two threads at once.

    Several processes may have it open: a running club and the organiser's commands.
    """

    def __init__(self, connection: sqlite3.Connection, folder: Path) -> None:
        self._connection = connection
        self._folder = folder
        self._data_version: int | None = None
        self._file = self._file_in_place()
        self._games_of = Counter[str]()
        self._last_number = 0
        self.games: dict[str, ClubGame] = {}
        #: From the key of a spelling to the name that it was merged into.
        self.spellings: dict[str, str] = {}
        self.night = 1
        #: Grows whenever the standings may have changed.
        self.edition = 0
        #: What was wrong with the file when it was opened.
        self.notices: list[Words] = []
        self.refresh()

    def refresh(self) -> None:
        """Take in what other processes have changed."""
        with self._transaction("BEGIN"):
            pass

    def held(self, source: str, game_id: str) -> Version:
        game = self.games.get(game_id)
        report = game.reports.get(source) if game else None
        return report.version if report else NOT_HELD

    def take(self, reports: Iterable[tuple[str, GameReport]]) -> set[str]:
        """Store what is new, all at once. Gives the sources that are over the limit."""
        too_many = set()
        with self._transaction():
            for source, report in reports:
                if self._has_room(source, report.id):
                    self._take(source, report)
                else:
                    too_many.add(source)
        return too_many

    def strike(self, numbers: Iterable[int], struck: bool) -> None:
        wanted = set(numbers)
        with self._decision():
            for game in [game for game in self.games.values() if game.number in wanted]:
                self._put(replace(game, struck=struck))

    def spell(self, spellings: Mapping[str, str | None]) -> None:
        """Count each spelling as that name, or as itself again for None."""
        with self._decision():
            for other, name in spellings.items():
                key = name_key(other)
                self._connection.execute("DELETE FROM spellings WHERE other = ?", [key])
                self.spellings.pop(key, None)
                if name is not None:
                    insert = "INSERT INTO spellings VALUES (?, ?)"
                    self._connection.execute(insert, [key, name])
                    self.spellings[key] = name

    def begin_night(self) -> None:
        with self._decision():
            self.night += 1
            self._connection.execute("INSERT INTO nights VALUES (?)", [self.night])

    def keep_a_copy(self) -> None:
        ledger_file.keep_a_copy(self._connection, self._folder)

    def close(self) -> None:
        self._connection.close()

    def _has_room(self, source: str, game_id: str) -> bool:
        is_roomy = (
            self._games_of[source] < MOST_GAMES_OF_A_TABLE
            and len(self.games) < MOST_GAMES
        )
        return is_roomy or self.held(source, game_id) != NOT_HELD

    def _take(self, source: str, report: GameReport) -> None:
        before = self.games.get(report.id) or ClubGame(self._last_number + 1, report.id)
        game = before.told(source, report, self.night)
        if game is before:
            return
        self._connection.execute(
            "INSERT OR REPLACE INTO reports VALUES (?, ?, ?)",
            (source, report.id, spell_report(report)),
        )
        self._put(game)
        self._games_of[source] += source not in before.reports
        self._last_number = max(self._last_number, game.number)
        self.edition += game.has_ended

    def _put(self, game: ClubGame) -> None:
        sheets = " ".join(game.sheets)
        self._connection.execute(
            "INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)",
            (game.number, game.id, game.night, game.has_ended, game.struck, sheets),
        )
        self.games[game.id] = game

    @contextmanager
    def _decision(self) -> Iterator[None]:
        with self._transaction():
            yield
        self.edition += 1
        self.keep_a_copy()

    @contextmanager
    def _transaction(self, begin: str = "BEGIN IMMEDIATE") -> Iterator[None]:
        if self._file_in_place() != self._file:
            raise Replaced(
                Text(
                    "The club's ledger was replaced, as by a restore. "
                    "Start the club again."
                )
            )
        try:
            with ledger_file.explained(self._folder), self._connection:
                self._connection.execute(begin)
                [(version,)] = self._connection.execute("PRAGMA data_version")
                if version != self._data_version:
                    self._load()
                    self._data_version = version
                yield
        except BaseException:
            self._data_version = None  # memory may be ahead of the disk now
            raise

    def _file_in_place(self) -> int | None:
        with suppress(OSError):
            return (self._folder / ledger_file.FILE_NAME).stat().st_ino
        return None

    def _load(self) -> None:
        rows = self._connection.execute
        self._games_of.clear()
        try:
            games = (_game(*row) for row in rows("SELECT * FROM games"))
            self.games = {game.id: game for game in games}
            for source, game_id, payload in rows("SELECT * FROM reports"):
                self.games[game_id].reports[source] = read_report(payload)
                self._games_of[source] += 1
        except (Malformed, KeyError, AttributeError, TypeError):
            raise Damaged from None
        if not all(game.reports for game in self.games.values()):
            raise Damaged
        self._last_number = max(
            (game.number for game in self.games.values()), default=0
        )
        self.spellings = dict(rows("SELECT * FROM spellings"))
        [(self.night,)] = rows("SELECT COALESCE(MAX(number), 1) FROM nights")
        self.edition += 1


@contextmanager
def open_ledger(home: Path) -> Iterator[Ledger]:
    folder = ledger_file.club_folder(home)
    notices: list[Words] = []
    with ledger_file.explained(folder), FileLock(folder / "opening.lock", mode=0o600):
        while not (ledger := _sound_ledger(folder)):
            notices = [ledger_file.set_aside(folder)]
    ledger.notices = notices
    with closing(ledger):
        try:
            yield ledger
        except Damaged:
            raise BadInput(
                Text(
                    "The club's ledger is damaged. "
                    "Start the club again: it will use the last copy."
                )
            ) from None


def _game(
    number: int, game_id: str, night: int, has_ended: int, struck: int, sheets: str
) -> ClubGame:
    return ClubGame(
        number, game_id, night, bool(has_ended), bool(struck), tuple(sheets.split())
    )


def _sound_ledger(folder: Path) -> Ledger | None:
    connection = None
    try:
        connection = ledger_file.connect(folder)
        return Ledger(connection, folder)
    except Damaged:
        if connection:
            connection.close()
        return None
