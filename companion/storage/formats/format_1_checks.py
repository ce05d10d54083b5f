"""Format 1 has no checksums, so what it says twice is compared before it gets them."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from companion.games.decks import DECKS, is_control
from companion.storage.connections import SQLITE_ERRORS
from companion.storage.data_directory import DATABASE
from companion.storage.database import Database
from companion.storage.errors import Damaged, Unplayable
from companion.storage.formats import format_1
from companion.storage.formats.pages import with_whole_log
from companion.storage.formats.rows import GameRow, RoundRow
from companion.storage.journal import Journal
from companion.storage.summary import Summary, summarise

#: So that a Pi with a very long history still starts in time.
NEWEST_REPLAYED = 200
_INDEXED_TAGS = "SELECT uid, deck FROM tags INDEXED BY sqlite_autoindex_tags_1"


def migrate_checked(copy: sqlite3.Connection, home: Path) -> Database:
    """Only for a copy, since `Damaged` may be raised after it has been changed."""
    is_whole = copy.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    if not is_whole or not _tags_are_sound(copy):
        raise Damaged
    format_1.migrate(copy)
    database = Database(copy, home)
    newest = database.select(GameRow, "ORDER BY id DESC LIMIT ?", NEWEST_REPLAYED)
    if not all(_replays_as_summarised(game, database) for game in list(newest)):
        raise Damaged
    return database


def has_changed_tags(folder: Path) -> bool:
    """Of a database that was set aside. Which of the tags it is cannot be told."""
    with suppress(*SQLITE_ERRORS), closing(with_whole_log(folder / DATABASE)) as old:
        return not _tags_are_sound(old)
    return False


def summary_in(database: Database, game: GameRow) -> Summary:
    return summarise(game, database.select(RoundRow, "WHERE game = ?", game.id))


def _replays_as_summarised(game: GameRow, database: Database) -> bool:
    stored = summary_in(database, game)
    try:
        view = Journal(database).load(game.id).timeline.match.view()
    except Unplayable:
        return stored.mark is not None  # a game that this version lacks is kept
    sheets = [{"scores": each.scores, "entered": each.entered} for each in view.rounds]
    return stored == replace(
        stored,
        game=view.game,
        finished=view.finished,
        scores=dict(view.scores),
        winners=list(view.winners),
        seated=list(view.seated),
        rounds=sheets,
    )


def _tags_are_sound(old: sqlite3.Connection) -> bool:
    tags = old.execute("SELECT uid, deck, word FROM tags NOT INDEXED").fetchall()
    if {(uid, deck) for uid, deck, _ in tags} != set(old.execute(_INDEXED_TAGS)):
        return False
    # A deck that this version lacks is kept, as a game is.
    words = [(DECKS[deck], str(word)) for _, deck, word in tags if deck in DECKS]
    return all(word in deck.cards or is_control(word) for deck, word in words)
