"""Reads format 1, which had no checksums, and turns it into today's."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from companion.storage.connections import SQLITE_ERRORS
from companion.storage.data_directory import DATABASE
from companion.storage.database import create_tables
from companion.storage.entries import PublicScores
from companion.storage.errors import Damaged
from companion.storage.formats.pages import with_whole_log, without_log
from companion.storage.formats.rows import (
    GameRow,
    InputRow,
    RoundRow,
    Row,
    TagRow,
    digest,
)
from companion.storage.summary import spell_standing

_TABLES = ("games", "inputs", "tags")
#: Only format 1 has `touched`, so no row of a later format is ever taken unchecked.
_GAMES = "SELECT id, uuid, setup, started, summary, touched FROM {}games NOT INDEXED"
_INPUTS = "SELECT game, number, word, uid, time, detail FROM {}inputs WHERE game = ?"
_TAGS = "SELECT uid, deck, word, replacement, rowid FROM {}tags NOT INDEXED"
_LATEST = "SELECT id FROM {}games ORDER BY touched DESC LIMIT 1"
_NO_SUMMARY = spell_standing(PublicScores("?", False, {}, [], [], 0, None))
_GARBLED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError)


def migrate(connection: sqlite3.Connection) -> None:
    """In one transaction, so that a kill leaves either format whole."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone() != (1,):
            return
        for table in _TABLES:
            connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
        change = create_tables(connection)
        for columns in connection.execute(_GAMES.format("old_")).fetchall():
            found = connection.execute(_INPUTS.format("old_"), columns[:1])
            inputs = [_input(each) for each in found]
            if [row.number for row in inputs] != list(range(1, len(inputs) + 1)):
                raise Damaged
            game = _game(columns)._replace(inputs=len(inputs))
            game, rounds = _with_split_summary(game)
            change.put_game(game, [*inputs, *rounds])
        if change.manifest.inputs != _count_inputs(connection, "old_"):
            raise Damaged
        tags = [_tag(each) for each in connection.execute(_TAGS.format("old_"))]
        [latest] = connection.execute(_LATEST.format("old_")).fetchone() or [0]
        manifest = change.manifest._replace(
            latest_game=latest, tags_digest=digest(tags)
        )
        change.put([*tags, manifest])
        for table in _TABLES:
            connection.execute(f"DROP TABLE old_{table}")
    connection.execute("PRAGMA wal_checkpoint")


def check_log(connection: sqlite3.Connection, home: Path) -> None:
    """Raises `Damaged` if a bad frame hides inputs from SQLite.

    Only for a process that is about to migrate, and has no other connection.
    """
    logged = 0
    with suppress(*SQLITE_ERRORS), closing(with_whole_log(home / DATABASE)) as whole:
        logged = _count_inputs(whole)
    # One more may have been torn by a power cut, and never confirmed.
    if logged > _count_inputs(connection) + 1:
        raise Damaged


def salvage(folder: Path) -> Iterator[Row]:
    """Whatever SQLite can still read of a damaged database, the newest last."""
    for opener in (without_log, with_whole_log):
        with suppress(*SQLITE_ERRORS), closing(opener(folder / DATABASE)) as connection:
            # Without this, a file that lost its tail is not read at all.
            connection.execute("PRAGMA writable_schema = ON")
            yield from _readable(connection, _tag, _TAGS)
            for game in _readable(connection, _game, _GAMES):
                inputs = list(_readable(connection, _input, _INPUTS, game.id))
                counted, rounds = game._replace(inputs=len(inputs)), list[RoundRow]()
                try:
                    counted, rounds = _with_split_summary(counted)
                except Damaged:
                    counted = counted._replace(summary=_NO_SUMMARY)
                yield from [counted, *inputs, *rounds]


def _readable(
    connection: sqlite3.Connection,
    convert: Callable[[Any], Any],
    query: str,
    *values: object,
) -> Iterator[Any]:
    with suppress(*SQLITE_ERRORS):
        for columns in connection.execute(query.format(""), values):
            with suppress(Damaged):
                yield convert(columns)


def _count_inputs(connection: sqlite3.Connection, prefix: str = "") -> int:
    return int(connection.execute(f"SELECT count(*) FROM {prefix}inputs").fetchone()[0])


def _game(columns: Any) -> GameRow:
    game_id, name, setup, started, summary, _ = columns
    require(str, name, setup, summary)
    return GameRow(game_id, name, setup, _time(started), 0, summary)


def _input(columns: Any) -> InputRow:
    game_id, number, word, uid, stored, detail = columns
    require(int, game_id, number)
    require(str, word, uid or "", detail or "")
    return InputRow(game_id, number, word, uid or None, _time(stored), detail or None)


def _tag(columns: Any) -> TagRow:
    uid, deck, word, replacement, place = columns
    require(str, uid, deck, word)
    return TagRow(uid, deck, word, int(bool(replacement)), place)


def _with_split_summary(game: GameRow) -> tuple[GameRow, list[RoundRow]]:
    """Format 1 kept every round in the summary. All but the last become rows."""
    try:
        summary = json.loads(game.summary)
        *closed, last = sheets = summary.pop("rounds")
        standing = PublicScores(**summary, closed_rounds=len(closed), open_round=last)
        require(bool, *(sheet["entered"] for sheet in sheets))
        require(int, *(each for sheet in sheets for each in sheet["scores"].values()))
        require(int, *standing.scores.values())
        require(int, *map(standing.scores.get, standing.seated + standing.winners))
    except _GARBLED:
        raise Damaged from None
    rounds = [
        RoundRow(game.id, number, json.dumps(sheet))
        for number, sheet in enumerate(closed, start=1)
    ]
    return game._replace(summary=spell_standing(standing)), rounds


def _time(seconds: Any) -> float:
    try:
        time.gmtime(float(seconds))
    except _GARBLED:
        raise Damaged from None
    return float(seconds)


def require(kind: type, *values: object) -> None:
    if not all(isinstance(value, kind) for value in values):
        raise Damaged
