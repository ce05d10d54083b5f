import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.engine.errors import BadInput
from companion.storage.backup import open_backup, restore_backup, save_backup
from companion.storage.rescue import report
from companion.storage.store import SetAside, open_store
from tests.storage.games import change, play, store_games
from tests.storage.stopping import killed_at_step, no_file_beyond
from tests.support.damage import held_by, held_in, play_until_killed
from tests.support.process import Running

FORMAT_1 = Path(__file__).parents[1] / "fixtures/format-1.db"


def back_up(home, path):
    with open_store(home) as store:
        save_backup(store.database, path)
        return held_by(store)


def restore(home, path):
    with closing(open_backup(path)) as backup, open_store(home, "play") as store:
        restore_backup(store.database, backup)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.db"


def test_the_commands_beside_a_running_table(home, companion, file):
    store_games(home)
    with Running(home, "play", "--resume", "--headless") as table:
        table.next()
        table.ask("31")
        assert "2 games and 1 tag" in companion("backup", file).stdout
        saved = held_in(home)
        table.ask("51")
        before = held_in(home), sorted(home.iterdir())
        assert "nothing was restored" in companion("restore", file, status=1).stderr
        assert (held_in(home), sorted(home.iterdir())) == before
        assert "refused" not in table.ask("undo")
    assert file.stat().st_mode & 0o077 == 0
    (home / "companion.db").write_bytes(b"junk")
    assert "replaced-1/backup.db" in companion("restore", file).stdout
    assert held_in(home) == saved


def test_the_id_of_a_status_does_not_come_back_after_a_restore(home, companion, file):
    def id_after(card):
        companion("play", "--resume", "--headless", typed=card)
        return json.loads(companion("status", "--json").stdout)["id"]

    store_games(home)
    back_up(home, file)
    first = id_after("31")
    restore(home, file)
    assert id_after("32") != first


def test_a_restore_can_be_taken_back(home, file):
    store_games(home)
    (settings := home / "settings.toml").write_bytes(b"# \xe9 early")
    early = back_up(home, file)
    settings.write_text("# late")
    play_until_killed(home, play)
    late = held_in(home)
    restore(home, file)
    assert (held_in(home), settings.read_bytes()) == (early, b"# \xe9 early")
    restore(home, home / "replaced-1/backup.db")
    assert (held_in(home), settings.read_text()) == (late, "# late")


def test_a_backup_moves_a_table_and_its_club_to_a_new_machine(home, file, tmp_path):
    store_games(home)
    (home / "club").mkdir()
    with closing(sqlite3.connect(home / "club/ledger.db")) as club:
        club.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 7;")
        saved = back_up(home, file)
    restore(new := tmp_path / "new", file)
    assert held_in(new) == saved
    with closing(sqlite3.connect(new / "club/ledger.db")) as club:
        assert club.execute("SELECT * FROM t").fetchall() == [(7,)]


def test_a_backup_says_whether_it_holds_a_club(home, file, companion):
    store_games(home)
    assert "club" not in companion("backup", file).stdout.partition("It holds")[2]
    companion("club", "enter", "6nimmt", "Ana=1", "Ben=2")
    assert "the club's results" in companion("backup", file).stdout


def test_a_backup_is_not_put_among_the_automatic_copies(home):
    store_games(home)
    with pytest.raises(BadInput, match="cannot take the place"):
        back_up(home, home / "copies/20261225.db")


def test_a_database_of_the_first_release_can_be_restored(home):
    store_games(home, games=3)
    restore(home, FORMAT_1)
    assert [game["game"] for game in held_in(home).summaries] == ["inchiki", "6nimmt"]


def test_a_rescue_does_not_bring_back_what_a_restore_replaced(home, file):
    store_games(home)
    saved = back_up(home, file)
    store_games(home)
    restore(home, file)
    (home / "companion.db").write_bytes(b"junk")
    with pytest.raises(SetAside, match="Nothing is missing"):
        held_in(home)
    assert held_in(home) == saved


def test_a_killed_restore_leaves_the_old_or_the_new(home, file, tmp_path):
    store_games(home)
    early = back_up(home, file)
    store_games(home, games=1)
    late, found = held_in(home), []
    for step in range(40):
        trial = shutil.copytree(home, tmp_path / str(step))
        was_killed = killed_at_step(step, lambda trial=trial: restore(trial, file))
        found.append([late, early].index(held_in(trial, "play")))
        if not was_killed:
            break
    assert (found[0], found[-1], found) == (0, 1, sorted(found))


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: file.unlink(), "Cannot read"),
        (lambda file: file.write_text("card,uid"), "is no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (lambda file: change(file, "UPDATE tags SET word = '45'"), "is damaged"),
        (lambda file: change(file, "PRAGMA user_version = 3"), "newer companion"),
        (lambda file: Path(f"{file}-wal").write_text("plays"), "in the log beside"),
    ],
)
def test_a_bad_backup_is_refused(home, file, harm, cause):
    store_games(home)
    back_up(home, file)
    harm(file)
    with pytest.raises(BadInput, match=cause):
        open_backup(file)


@pytest.mark.parametrize("name", ["companion.db", "settings.toml", "copies", "no/such"])
def test_a_backup_takes_the_place_of_nothing_that_is_needed(home, name):
    store_games(home)
    before = held_in(home)
    with pytest.raises(BadInput, match=name):
        back_up(home, home / name)
    assert held_in(home) == before


def test_a_backup_that_does_not_fit_leaves_the_last_one(home, file):
    store_games(home)
    file.write_text("the last one")
    with (
        open_store(home) as store,
        no_file_beyond(5000),
        pytest.raises(BadInput, match="free space"),
    ):
        save_backup(store.database, file)
    assert file.read_text() == "the last one"
    assert not list(file.parent.glob(".*"))


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("kind", ["file", "directory", "backup", "format 1"])
def test_a_copy_put_back_by_hand_is_used_as_it_is(home, tmp_path, kind, killed):
    store_games(home)
    copy = shutil.copytree(home, tmp_path / "copy")
    if kind == "backup":
        back_up(home, copy / "companion.db")
    if kind != "directory":
        shutil.rmtree(copy / "copies")
        (copy / "companion.receipt").unlink()
    if kind == "format 1":
        shutil.copy(FORMAT_1, copy / "companion.db")
    saved = held_in(shutil.copytree(copy, tmp_path / "truth"))
    store_games(home, games=14)
    if killed:
        play_until_killed(home, play)
    with open_store(home) as store:
        reached = store.journal.revision()
    shutil.copytree(copy, home, dirs_exist_ok=True)
    assert held_in(home, "play") == saved
    assert report.untold(home)
    assert list(home.glob("replaced-1/copies/*.db"))
    with open_store(home, "play") as store:
        assert play(store).revision > reached
