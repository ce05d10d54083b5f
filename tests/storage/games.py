"""Small data directories."""

import atexit
import shutil
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from companion.games.decks import Tag
from companion.games.setup import make_setup
from companion.storage.store import open_store
from tests.support.records import move

WORDS = "10 30 50 70 11"
SETUP = make_setup("6nimmt", ["Ana", "Ben", "Cho"], {})


def play(store, words=WORDS):
    game = store.journal.start(SETUP)
    for word in words.split():
        game = store.journal.append(game, move(word))
    return game


def store_games(home, games=2):
    """A first evening is played only once, and then copied."""
    if home.exists():
        _play_an_evening(home, games)
    else:
        shutil.copytree(_first_evening(games).name, home)
    return home / "companion.db"


@cache
def _first_evening(games):
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    _play_an_evening(Path(folder.name), games)
    return folder


def _play_an_evening(home, games):
    with open_store(home, "play") as store:
        store.tags.assign("04A1B2C3", [Tag("6nimmt", "04A1B2C3", "44")])
        store.notes.set("last seen", ["Ana", "Ben"])
        for _ in range(games):
            play(store)


def open_and_close(home):
    with open_store(home, "play"):
        pass


def change(path, *statements):
    """As another program would, with no regard for the checksums."""
    with closing(sqlite3.connect(path)) as connection, connection:
        for statement in statements:
            connection.execute(statement)


def flip(path, place):
    data = bytearray(path.read_bytes())
    data[place] ^= 1
    path.write_bytes(data)
