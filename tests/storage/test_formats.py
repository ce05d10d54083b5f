import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.scene.as_json import view_json
from companion.storage.backup import open_backup
from companion.storage.store import SetAside, open_store
from tests.storage.games import change, flip, open_and_close, store_games
from tests.storage.stopping import killed_at_byte, left_at_each_step, left_by_kills
from tests.support.damage import held_in
from tests.support.in_process import run
from tests.support.process import Running
from tests.support.records import move, played
from tests.support.released import LATEST_RELEASE, released_checkout

FIXTURES = Path(__file__).parents[1] / "fixtures"
OPEN_THE_STORE = """
import pathlib, sys
from companion.storage.store import open_store
open_store(pathlib.Path(sys.argv[1]), "play").__enter__()
"""


def from_fixture(home, number=1):
    home.mkdir()
    return Path(shutil.copy(FIXTURES / f"format-{number}.db", home / "companion.db"))


@pytest.fixture(scope="module")
def released():
    with released_checkout() as checkout:
        yield checkout


@pytest.fixture(scope="module")
def released_evening(released, tmp_path_factory):
    """The first release's own files, killed with a whole game in the log."""
    home = tmp_path_factory.mktemp("released")
    shutil.copy(FIXTURES / "format-1.db", home / "companion.db")
    old = {"PYTHONPATH": str(released), "PYTHONSAFEPATH": "1"}
    play = ("play", "6nimmt", "--players", "A,B", "--headless")
    with Running(home, *play, env=old) as table:
        table.next()
        for word in ("totals=3/4", "totals=0/9", "10", "30", "undo", "50"):
            last = table.ask(word)
    assert (home / "companion.db-wal").stat().st_size
    assert not (home / "companion.receipt").exists()
    return home, last


@pytest.mark.parametrize("purpose", ["read", "play"])
@pytest.mark.parametrize("number", [1, 2])
def test_games_stored_in_any_format_open_whole(home, purpose, number):
    from_fixture(home, number)
    with open_store(home, purpose) as store:
        nimmt, inchiki = (store.journal.load(game).timeline for game in (1, 2))
        words = [tag.word for tag in store.tags.everything()]
    assert words == ["44", "undo", "ant", "@Zoë"]
    assert nimmt.match.view().scores == {"Ana": 5, "Zoë": 12, "太郎": 1}
    assert nimmt.match.view().winners == ("太郎",)
    verdicts = view_json(played(inchiki, ["honest"]).match.view())["verdicts"]
    assert verdicts == ["caught", "ant_slipped"]


def test_reading_format_1_leaves_it_as_it_is(home):
    before = from_fixture(home).read_bytes()
    held_in(home)
    assert (home / "companion.db").read_bytes() == before


def test_a_migrated_game_goes_on(home, released_evening):
    left, last = released_evening
    with open_store(shutil.copytree(left, home), "play") as store:
        game = store.journal.load()
        assert view_json(game.timeline.match.view())["rows"] == last["rows"]
        assert store.journal.summaries(1)[0].rounds == last["rounds"]
        store.journal.append(game, move("totals=1/1"))
        rounds = store.journal.summaries(1)[0].rounds
    assert [sheet["scores"]["B"] for sheet in rounds] == [4, 9, 1]


@pytest.mark.parametrize(
    "stop",
    [
        left_at_each_step,
        partial(left_by_kills, kill=killed_at_byte, moments=range(0, 999_999, 9001)),
    ],
    ids=["between writes", "within a write"],
)
def test_a_kill_cannot_harm_the_migration(home, released_evening, stop):
    shutil.copytree(released_evening[0], home)
    truth = held_in(shutil.copytree(home, home.with_name("truth")))
    for left in stop(home, open_and_close):
        assert held_in(left) == held_in(left, "play") == truth


def test_a_bad_byte_in_a_log_of_format_1_is_noticed(home, tmp_path, released_evening):
    left, _ = released_evening
    truth = held_in(shutil.copytree(left, tmp_path / "truth"))
    flip(shutil.copytree(left, home) / "companion.db-wal", 2000)
    with pytest.raises(SetAside, match="3 games were rescued"):
        held_in(home, "play")
    assert held_in(home) == truth


@pytest.mark.parametrize("purpose", ["read", "play"])
@pytest.mark.parametrize(
    ("harm", "told"),
    [
        ("UPDATE inputs SET word = '10' WHERE word = '30'", "Game 1 is cut short"),
        ("DELETE FROM inputs WHERE game = 2 AND number = 3", "Game 2 is cut short"),
        ("DELETE FROM inputs WHERE number = 15", "score of game 1 may have changed"),
        ("UPDATE inputs SET word = 'totals=0/7' WHERE number = 13", "score of game 1"),
        ("UPDATE games SET summary = replace(summary, '12', '13')", "score of game 1"),
        ("UPDATE tags SET word = 'anu' WHERE word = 'ant'", "check the decks"),
    ],
)
def test_what_format_1_contradicts_is_reported(home, purpose, harm, told):
    change(from_fixture(home), harm)
    with pytest.raises(SetAside, match=told):
        held_in(home, purpose)
    assert len(held_in(home, purpose).summaries) == 2


def test_a_changed_uid_of_format_1_is_found_by_its_index(home):
    path = from_fixture(home)
    flip(path, path.read_bytes().index(b"6E000001") + 3)
    with pytest.raises(BadInput, match="is damaged, so nothing was restored"):
        open_backup(path)
    with pytest.raises(SetAside, match="check the decks"):
        held_in(home, "play")


def test_format_1_that_a_flipped_bit_has_made_read_only_is_rescued(home):
    truth = held_in(from_fixture(home).parent)
    flip(home / "companion.db", 18)
    with pytest.raises(SetAside, match="2 games were rescued"):
        held_in(home, "play")
    assert held_in(home) == truth


def test_the_last_release_refuses_format_3_and_harms_nothing(home):
    before = store_games(home).read_bytes()
    truth = held_in(home)
    with released_checkout(LATEST_RELEASE) as checkout:
        done = subprocess.run(
            [sys.executable, "-c", OPEN_THE_STORE, home],
            cwd=checkout,
            env={**os.environ, "PYTHONPATH": str(checkout)},
            capture_output=True,
            text=True,
            timeout=60,
        )
    assert (done.returncode, "newer companion" in done.stderr) == (1, True)
    assert ((home / "companion.db").read_bytes(), held_in(home)) == (before, truth)


@pytest.mark.parametrize("number", [1, 2])
def test_a_flipped_bit_that_names_an_earlier_format_is_damage(home, number):
    path = store_games(home)
    truth = held_in(home)
    change(path, f"PRAGMA user_version = {number}")
    with pytest.raises(SetAside, match="Nothing is missing"):
        held_in(home, "play")
    assert held_in(home) == truth


@pytest.mark.parametrize("purpose", ["read", "play"])
def test_a_newer_format_is_refused_untouched(home, purpose):
    change(path := store_games(home), "PRAGMA user_version = 4")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer companion"):
        held_in(home, purpose)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("known", "unknown"),
    [("inchiki", "skat"), ('"options": {', '"options": {"x": 1, ')],
)
def test_an_unknown_game_or_option_marks_only_that_game(home, known, unknown):
    change(
        from_fixture(home),
        f"UPDATE games SET setup = replace(setup, '{known}', '{unknown}'), "
        f"summary = replace(summary, '{known}', '{unknown}') WHERE id = 2",
    )
    for is_rescued in (False, True):
        with open_store(home, "play") as store:
            marks = [each.mark for each in store.journal.summaries(marked=True)]
            assert [mark is not None for mark in marks] == [True, False]
            assert store.journal.latest() is None
            assert store.journal.load(1).timeline.match.finished
            with pytest.raises(BadInput, match=r"Game 2 is kept.*Upgrade"):
                store.journal.load(2)
        assert bool(list(home.glob("damaged*"))) is is_rescued
        (home / "companion.db").write_bytes(b"junk")
        with pytest.raises(SetAside, match="Nothing is missing"), open_store(home):
            pass


def test_history_lists_a_game_that_it_cannot_open(home):
    change(from_fixture(home), "UPDATE games SET setup = '{}' WHERE id = 1")
    assert "Game 1: 6nimmt, which this version cannot" in run("history")
    games = map(json.loads, run("history", "--json").splitlines())
    assert ["unplayable" in game for game in games] == [False, True]
