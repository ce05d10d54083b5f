"""Games and their inputs. A game's state is never stored: it is its inputs, folded."""

import json
import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from typing import Any

from companion.engine.errors import BadInput, Refused
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.games.registry import GAMES
from companion.storage import entries
from companion.storage.database import Damaged, Database

#: The order of games comes from this counter, since a Pi's clock restarts in the past.
_NEXT_TOUCH = "(SELECT COALESCE(MAX(touched), 0) + 1 FROM games)"
#: As many cards as can lie on a reader together.
_RESTING = 4


@dataclass(frozen=True)
class StoredGame:
    id: int
    uuid: str
    started: float
    #: When its latest input was stored.
    ended: float
    inputs: int
    timeline: Timeline


@dataclass(frozen=True)
class Summary:
    """What history shows of a game, kept beside it so that a list needs no replay."""

    id: int
    time: float
    game: str
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    seated: list[str]
    #: For each round: its `scores`, and whether they were `entered`.
    rounds: list[dict[str, Any]]

    def __post_init__(self) -> None:
        """SQLite cannot tell when a byte inside a value has changed."""
        _check_time(self.time)
        sheets = [self.scores, *(sheet["scores"] for sheet in self.rounds)]
        sound = (
            self.game in GAMES
            and {*self.seated, *self.winners} <= self.scores.keys()
            and all(
                isinstance(score, int) for sheet in sheets for score in sheet.values()
            )
            and all(isinstance(sheet["entered"], bool) for sheet in self.rounds)
        )
        if not sound:
            raise Damaged


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, setup: Setup) -> StoredGame:
        timeline, now, name = Timeline.start(setup), time.time(), str(uuid.uuid4())
        with self._database.transaction() as connection:
            cursor = connection.execute(
                f"INSERT INTO games VALUES (NULL, ?, ?, ?, {_NEXT_TOUCH}, ?)",
                (name, entries.spell_setup(setup), now, _summary(timeline)),
            )
        return StoredGame(cursor.lastrowid or 0, name, now, now, 0, timeline)

    def append(self, game: StoredGame, entry: entries.Entry) -> StoredGame:
        """The game after `entry`, which is on disk by then. A refused entry raises, and stores nothing."""
        timeline, now = game.timeline.apply(entry), time.time()
        word, uid, detail = entries.spell_entry(entry)
        with self._database.transaction() as connection:
            # A write that was reported as failed may have reached the disk all the same.
            connection.execute(
                "INSERT OR REPLACE INTO inputs VALUES (?, ?, ?, ?, ?, ?)",
                (game.id, game.inputs + 1, word, uid, now, detail),
            )
            _save_summary(connection, game.id, timeline)
        return replace(game, ended=now, inputs=game.inputs + 1, timeline=timeline)

    def make_latest(self, game_id: int) -> None:
        if game_id != self.latest_id():
            with self._database.transaction() as connection:
                connection.execute(
                    f"UPDATE games SET touched = {_NEXT_TOUCH} WHERE id = ?", (game_id,)
                )

    def latest_id(self) -> int | None:
        found = self._database.rows(
            "SELECT id FROM games ORDER BY touched DESC LIMIT 1"
        )
        return found[0][0] if found else None

    def load(self, game_id: int | None = None) -> StoredGame:
        """A game by its id, or the one played last."""
        game_id = self.latest_id() if game_id is None else game_id
        if game_id is None:
            raise BadInput(
                "No game is stored yet. Start one: companion play 6nimmt --players Ana,Ben,Cho"
            )
        *_, game = self._fold(game_id)
        return game

    def latest(self) -> StoredGame | None:
        game_id = self.latest_id()
        return self.load(game_id) if game_id else None

    def summaries(self, limit: int = -1, skip: int = 0) -> list[Summary]:
        """Newest first."""
        query = (
            "SELECT id, started, summary FROM games ORDER BY id DESC LIMIT ? OFFSET ?"
        )
        with _decoding():
            return [
                Summary(*row[:2], **json.loads(row[2]))
                for row in self._database.rows(query, (limit, skip))
            ]

    def last_uids(self, game_id: int) -> list[str]:
        """The tags that may still lie on the reader."""
        query = "SELECT uid FROM inputs WHERE game = ? AND uid NOT NULL ORDER BY number DESC LIMIT ?"
        return [uid for (uid,) in self._database.rows(query, (game_id, _RESTING))]

    def rescue(self, damaged: Database, game_id: int) -> bool:
        """Copy as much of a game as still replays, and say whether that was all of it."""
        good, whole = None, False
        with suppress(Damaged):
            for good in Journal(damaged)._fold(game_id):  # noqa: B007 (the last one is wanted)
                pass
            whole = True
        if good is None:
            raise Damaged
        head = damaged.rows("SELECT * FROM games WHERE id = ?", (game_id,))
        query = "SELECT * FROM inputs WHERE game = ? ORDER BY number LIMIT ?"
        inputs = damaged.rows(query, (game_id, good.inputs))
        with self._database.transaction() as connection:
            connection.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", head)
            connection.executemany(
                "INSERT INTO inputs VALUES (?, ?, ?, ?, ?, ?)", inputs
            )
            _save_summary(connection, game_id, good.timeline)
        return whole

    def _fold(self, game_id: int) -> Iterator[StoredGame]:
        head = self._database.rows(
            "SELECT uuid, started, setup FROM games WHERE id = ?", (game_id,)
        )
        if not head:
            raise BadInput(
                f"There is no game {game_id}. `companion history` lists the stored ones."
            )
        name, started, described = head[0]
        with _decoding():
            _check_time(started)
            timeline = Timeline.start(entries.read_setup(described))
            yield StoredGame(game_id, name, started, started, 0, timeline)
            query = "SELECT number, word, uid, time, detail FROM inputs WHERE game = ? ORDER BY number"
            for count, (number, word, uid, when, detail) in enumerate(
                self._database.stream(query, (game_id,)), 1
            ):
                _check_time(when)
                if number != count:
                    raise Damaged
                stored = entries.StoredInput(word, uid, detail)
                timeline = entries.apply_stored(timeline, stored)
                yield StoredGame(game_id, name, started, when, number, timeline)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (
        Refused,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        OSError,
    ):
        raise Damaged from None


def _check_time(seconds: float) -> None:
    """Raises, for `_decoding` to catch, if it is no time that could be shown."""
    time.gmtime(seconds)


def _summary(timeline: Timeline) -> str:
    summary = asdict(entries.standing_of(timeline))
    rounds = [sheet for _, sheet in entries.newly_closed(timeline)][::-1]
    if open_round := summary.pop("open_round"):
        rounds.append(open_round)
    del summary["closed_rounds"]
    return json.dumps({**summary, "rounds": rounds})


def _save_summary(
    connection: sqlite3.Connection, game_id: int, timeline: Timeline
) -> None:
    connection.execute(
        "UPDATE games SET summary = :summary WHERE id = :id AND summary != :summary",
        {"summary": _summary(timeline), "id": game_id},
    )
