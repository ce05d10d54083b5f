"""Checks that stand behind other checks, so that no ordinary damage reaches them."""

import sqlite3

import pytest

from companion.storage.backup import save_backup
from companion.storage.errors import Damaged, Replaced
from companion.storage.store import open_store
from tests.storage.games import change, play, store_games
from tests.support.records import move


def test_each_change_waits_for_the_disk(home, monkeypatch):
    """No kill can show this, since the kernel still writes what a dead process left."""
    writers = []

    def connect(address, real=sqlite3.connect, **options):
        connection = real(address, **options)
        connection.set_trace_callback(
            lambda sql: sql == "BEGIN IMMEDIATE" and writers.append(connection)
        )
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect)
    with open_store(home, "play") as store:
        play(store)
        full = 2
        assert writers[-1].execute("PRAGMA synchronous").fetchone() == (full,)


def test_an_input_is_not_stored_in_a_file_that_was_set_aside(store, home):
    game = play(store)
    (home / "companion.db").rename(home / "aside.db")
    with pytest.raises(Replaced):
        store.journal.append(game, move("31"))


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM inputs WHERE game = 1 AND number = 5",
        "UPDATE inputs SET word = '12' WHERE game = 1 AND word = '11'",
    ],
)
def test_damage_to_an_old_game_stops_a_backup(home, tmp_path, statement):
    path = store_games(home)
    with open_store(home) as store:
        change(path, statement)
        with pytest.raises(Damaged):
            save_backup(store.database, tmp_path / "backup.db")
    assert not (tmp_path / "backup.db").exists()
