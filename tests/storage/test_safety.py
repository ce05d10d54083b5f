import json
import resource
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.scene.as_json import view_json
from companion.storage.store import SetAside, open_store
from tests.support.driver import TableDriver
from tests.support.kills import kill_during_a_game
from tests.support.process import Running
from tests.support.records import played, without_id

PLAY = ("play", "6nimmt", "--players", "Ana,Ben", "--headless")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def store_games(home, games=2):
    with open_store(home, "play") as store:
        table = TableDriver(store).with_decks()
        for _ in range(games):
            table.start("6nimmt", words="10 30 50 70 11")
    return home / "companion.db"


def change(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize("seed", [1, 2])
def test_kills_at_random_moments_lose_nothing(seed):
    found = kill_during_a_game(seed, kills=4)
    assert (found["kills"], found["wrong"]) == (4, 0)


def test_face_down_cards_and_undo_survive_a_kill(home):
    with Running(home, "play", "inchiki", "--players", "A,B,C", "--headless") as table:
        table.next()
        before = [table.ask(word) for word in ("i1", "ant", "1", "undo")][-1]
        assert {path.stat().st_mode & 0o077 for path in (home, *home.iterdir())} == {0}
    with Running(home, "play", "--resume", "--headless") as table:
        assert without_id(table.next()) == without_id(before)
        table.ask("redo")
        assert table.ask("honest")["reveal"]["cards"] == ["ant", "1"]


@pytest.mark.skipif(
    sys.platform != "linux", reason="changing another process's limits needs Linux"
)
def test_a_full_disk_refuses_the_input_until_there_is_room(home, companion):
    with Running(home, *PLAY) as table:
        table.next()
        table.ask("10")
        roomy = resource.prlimit(
            table.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY)
        )
        refused = table.ask("20")
        assert ("not saved" in refused["refused"], refused["rows"][1]) == (True, [])
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, roomy)
        assert table.ask("30")["rows"][:2] == [[10], [30]]
    assert companion("export").stdout.endswith("10 30\n")


def test_one_table_at_a_time_but_readers_beside_it(home, companion):
    with Running(home, *PLAY) as table:
        table.next()
        shown = table.ask("10")
        assert "already running" in companion(*PLAY, status=1).stderr
        status = json.loads(companion("status", "--json").stdout)
        assert without_id(status) == without_id(shown)
        assert companion("export").stdout.endswith("10\n")
        assert len(companion("history", "--json").stdout.splitlines()) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"junk" * 999,
        lambda data: data[:6000],
        lambda data: data[:4096] + bytes(len(data) - 4096),
    ],
)
def test_a_damaged_database_is_kept_aside_every_time(home, damage):
    for number in (1, 2):
        path = store_games(home)
        path.write_bytes(broken := damage(path.read_bytes()))
        with (
            pytest.raises(SetAside, match=f"damaged-{number}/companion.db"),
            open_store(home, "play"),
        ):
            pass
        assert (home / f"damaged-{number}" / "companion.db").read_bytes() == broken


def test_what_can_be_read_is_rescued(home):
    change(
        store_games(home), "UPDATE inputs SET word = 'xx' WHERE game = 2 AND number = 4"
    )
    with (
        pytest.raises(SetAside, match="Nothing is missing"),
        open_store(home) as store,
    ):
        store.journal.load()
    with open_store(home) as store:
        assert [store.journal.load(game).inputs for game in (1, 2)] == [5, 5]


def test_a_file_that_lost_its_tail_keeps_the_games_before_it(home):
    path = store_games(home, games=40)
    path.write_bytes(path.read_bytes()[:-4096])
    with pytest.raises(SetAside), open_store(home):
        pass
    with open_store(home) as store:
        assert (store.journal.load(1).inputs, len(store.tags.everything())) == (5, 166)


@pytest.mark.parametrize(
    "garbling", ["summary = replace(summary, 'entered', 'x')", "started = 1e300"]
)
def test_a_garbled_value_is_damage_too(home, companion, garbling):
    change(store_games(home), f"UPDATE games SET {garbling} WHERE id = 1")
    assert "damaged-1" in companion("history", status=1).stderr
    assert "Game 2" in companion("history").stdout


def test_the_kiosk_starts_in_spite_of_damage_and_bad_settings(home):
    store_games(home).write_bytes(b"junk")
    (home / "settings.toml").write_text("what = 1")
    with Running(home, "kiosk", "--headless") as table:
        assert table.next()["rows"][0] == [10]


@pytest.mark.parametrize("purpose", ["read", "play"])
def test_a_newer_database_is_refused_untouched(home, purpose):
    change(path := store_games(home), "PRAGMA user_version = 99")
    before = path.read_bytes()
    with pytest.raises(BadInput, match="newer companion"), open_store(home, purpose):
        pass
    assert path.read_bytes() == before


def test_the_order_of_games_ignores_the_clock(table, monkeypatch):
    table.start("6nimmt")
    monkeypatch.setattr("time.time", lambda: 5.0)
    table.start("inchiki")
    assert [summary.game for summary in table.store.journal.summaries()] == [
        "inchiki",
        "6nimmt",
    ]
    assert table.store.journal.load().id == 2


@pytest.mark.parametrize("purpose", ["read", "play"])
def test_games_stored_in_format_1_open_whole(home, purpose):
    home.mkdir()
    shutil.copy(FIXTURES / "format-1.db", home / "companion.db")
    with open_store(home, purpose) as store:
        nimmt, inchiki = (store.journal.load(game).timeline for game in (1, 2))
        assert [tag.word for tag in store.tags.everything()] == [
            "44",
            "undo",
            "ant",
            "@Zoë",
        ]
    assert nimmt.match.view().scores == {"Ana": 5, "Zoë": 12, "太郎": 1}
    assert nimmt.match.view().winners == ("太郎",)
    assert view_json(played(inchiki, ["honest"]).match.view())["verdicts"] == [
        "caught",
        "ant_slipped",
    ]
