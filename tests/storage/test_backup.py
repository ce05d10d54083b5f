import json
import os
import resource
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from companion.club.results.ledger import open_ledger
from companion.engine.errors import BadInput
from companion.formats.settings import read_settings
from companion.storage.backup import open_backup, restore_backup, save_backup
from companion.storage.rescue import report
from companion.storage.store import SetAside, open_store
from tests.storage.games import change, play, store_games
from tests.storage.stopping import left_at_each_step, left_by_kills, no_file_beyond
from tests.support.damage import (
    exit_of,
    held_by,
    held_in,
    keep_a_club,
    play_until_killed,
)
from tests.support.in_process import run
from tests.support.records import move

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


def state_of(home):
    """The settings first, as a command reads them."""
    language = read_settings(home).language
    return language, (home / "settings.toml").exists(), held_in(home, "play")


def another_machine(home, file):
    """Gives its state, which is in the backup."""
    store_games(home)
    (home / "settings.toml").write_text("language = 'de'")
    with open_ledger(home) as ledger:
        keep_a_club(ledger, 0, games=1)
    back_up(home, file)
    return state_of(home)


def test_the_commands_beside_a_running_table(home, file):
    store_games(home)
    with open_store(home, "play") as table:
        game = table.journal.append(table.journal.load(), move("31"))
        assert "2 games and 1 tag" in run("backup", file)
        saved = held_in(home)
        game = table.journal.append(game, move("51"))
        before = held_in(home), sorted(home.iterdir())
        assert "nothing was restored" in run("restore", file, status=1)
        assert (held_in(home), sorted(home.iterdir())) == before
        table.journal.append(game, move("undo"))
    assert file.stat().st_mode & 0o077 == 0
    (home / "companion.db").write_bytes(b"junk")
    assert "replaced-1/backup.db" in run("restore", file)
    assert held_in(home) == saved


def test_the_id_of_a_status_does_not_come_back_after_a_restore(home, file):
    def id_after(card):
        with open_store(home, "play") as store:
            store.journal.append(store.journal.load(), move(card))
        return json.loads(run("status", "--json"))["id"]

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


def test_another_machines_settings_and_club_come_and_go_with_it(home, file, tmp_path):
    theirs = another_machine(tmp_path / "other", file)
    store_games(home, games=1)
    ours = state_of(home)
    restore(home, file)
    assert state_of(home) == theirs
    restore(home, home / "replaced-1/backup.db")
    assert state_of(home) == ours


def test_a_bare_database_leaves_the_settings_and_the_club(home, file):
    *settings, held = another_machine(home, file)
    restore(home, FORMAT_1)
    *kept, restored = state_of(home)
    assert (kept, restored.club) == (settings, held.club)
    assert [game["game"] for game in restored.summaries] == ["inchiki", "6nimmt"]


def test_a_backup_says_whether_it_holds_a_club(home, file):
    store_games(home)
    assert "club" not in run("backup", file).partition("It holds")[2]
    run("club", "enter", "6nimmt", "Ana=1", "Ben=2")
    assert "the club's results" in run("backup", file)


def test_a_backup_is_not_put_among_the_automatic_copies(home):
    store_games(home)
    with pytest.raises(BadInput, match="cannot take the place"):
        back_up(home, home / "copies/20261225.db")


def test_a_rescue_does_not_bring_back_what_a_restore_replaced(home, file):
    store_games(home)
    saved = back_up(home, file)
    store_games(home)
    restore(home, file)
    (home / "companion.db").write_bytes(b"junk")
    with pytest.raises(SetAside, match="Nothing is missing"):
        held_in(home)
    assert held_in(home) == saved


@pytest.mark.parametrize(
    ("way", "stop"), [("there", left_by_kills), ("back", left_at_each_step)]
)
def test_a_killed_restore_leaves_the_old_or_the_new(home, file, tmp_path, way, stop):
    new = another_machine(tmp_path / "other", file)
    store_games(home, games=1)
    if way == "back":
        new = state_of(home)
        restore(home, file)
        file = home / "replaced-1/backup.db"
    states = [state_of(home), new]
    killed = stop(home, lambda trial: restore(trial, file))
    found = [states.index(state_of(left)) for left in killed]
    assert (found[0], found[-1], found) == (0, 1, sorted(found))


def test_a_restore_on_a_full_disk_changes_nothing_and_says_so(home, file, tmp_path):
    (other := tmp_path / "other").mkdir()
    (other / "settings.toml").write_text("language = 'de'")
    store_games(other, games=12)
    back_up(other, file)
    store_games(home, games=1)
    old = state_of(home)
    with no_file_beyond(40_000), pytest.raises(BadInput, match="Nothing was restored"):
        restore(home, file)
    assert (home / "replaced-1/backup.db").exists(), "it failed before its last step"
    assert (state_of(home), list(home.glob("settings*"))) == (old, [])


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_file_larger_than_the_memory_is_not_read_into_it(home, file, is_sound):
    def restore_with_little_memory():
        used = int(Path("/proc/self/statm").read_text().split()[0]) * 4096
        resource.setrlimit(resource.RLIMIT_AS, (used + 2**29, used + 2**29))
        assert "restored" in run("restore", file, status=0 if is_sound else 1)

    store_games(home)
    back_up(home, file)
    os.truncate(file, file.stat().st_size if is_sound else 100)
    os.truncate(file, 2**31)
    assert exit_of(restore_with_little_memory) == 0


def test_a_backup_can_come_through_a_pipe(home, file, tmp_path):
    store_games(tmp_path / "other")
    saved = back_up(tmp_path / "other", file)
    with subprocess.Popen(["cat", file], stdout=subprocess.PIPE) as cat:
        restore(home, Path(f"/dev/fd/{cat.stdout.fileno()}"))
    assert held_in(home) == saved


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: file.unlink(), "Cannot read"),
        (lambda file: file.write_text("card,uid"), "is no backup"),
        (lambda file: file.write_bytes(file.read_bytes()[:9000]), "is damaged"),
        (lambda file: change(file, "UPDATE tags SET word = '45'"), "is damaged"),
        (lambda file: change(file, "PRAGMA user_version = 4"), "newer companion"),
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
