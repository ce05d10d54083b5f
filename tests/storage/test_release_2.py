"""The files of the release af92ad1: a database, a club's ledger, and a backup."""

import shutil
from pathlib import Path

import pytest

from companion.club.protocol.reports import spell_report
from companion.storage.store import SetAside, open_store
from tests.storage.games import change, flip, open_and_close
from tests.storage.stopping import left_at_each_step
from tests.support.club import report
from tests.support.damage import held_in
from tests.support.in_process import run, wins

RELEASED = Path(__file__).parents[1] / "fixtures/release-2"
BACKED_UP = {"Ana": (3, 2), "Ben": (3, 1), "Cho": (1, 1), "太郎": (1, 0)}
#: The release was killed with two more games in the ledger's log.
LATEST = BACKED_UP | {"Dev": (2, 2), "Eva": (2, 0)}


@pytest.fixture
def left(home):
    return shutil.copytree(RELEASED / "home", home)


def test_its_club_opens_whole(left):
    assert wins() == LATEST
    assert list(wins("--nights", 1)) == ["Ana", "Ben"]
    listed = run("club", "games", "--all")
    assert "Game 3 (on paper), 6 nimmt!: Ana 1, Cho 2. Struck.\nNight 2:" in listed
    assert "damaged" not in listed
    kept = (left / "club/replaced-1/ledger.db").read_bytes()
    assert kept == (RELEASED / "home/club/ledger.db").read_bytes()


@pytest.mark.parametrize("purpose", ["read", "play"])
def test_games_with_names_that_now_count_as_one_still_open(left, purpose):
    views = held_in(left, purpose).views
    assert views[1].scores == {"İpek": 5, "ipek": 7, "O’Neil": 6, "O'Neil": 3}
    assert views[2].board.rows[0] == (10, 11)


def test_reading_leaves_its_database_as_it_is(left):
    held_in(left)
    before = (RELEASED / "home/companion.db").read_bytes()
    assert (left / "companion.db").read_bytes() == before


@pytest.mark.parametrize("made_by", ["the release", "today's code"])
def test_its_backup_is_restored_whole(left, tmp_path, monkeypatch, made_by):
    games, file, expected = held_in(left).views, RELEASED / "backup.db", BACKED_UP
    if made_by != "the release":
        file, expected = tmp_path / "backup.db", LATEST
        assert "also holds the club's results" in run("backup", file)
    monkeypatch.setenv("COMPANION_HOME", str(new := tmp_path / "new"))
    run("restore", file)
    assert (held_in(new).views, wins()) == (games, expected)
    assert (new / "settings.toml").read_text() == 'language = "en"\n'


@pytest.mark.parametrize("then", ["used", "restored", "backed up"])
def test_its_backup_keeps_its_club_when_it_is_rescued(
    home, tmp_path, monkeypatch, then
):
    home.mkdir(exist_ok=True)
    shutil.copy(RELEASED / "backup.db", file := home / "companion.db")
    change(file, "DELETE FROM ledger")
    assert "damaged" in run("history", status=1)
    if then == "backed up":
        run("backup", file := tmp_path / "rescued.db")
    if then != "used":
        monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new"))
        run("restore", file)
    assert wins() == BACKED_UP


def test_copies_of_a_backup_that_was_put_in_place_leave_the_settings(home):
    home.mkdir(exist_ok=True)
    shutil.copy(RELEASED / "backup.db", home / "companion.db")
    (home / "settings.toml").write_text("# ours")
    run("club", "new-night")
    run("restore", next(home.glob("copies/*.db")))
    assert ((home / "settings.toml").read_text(), wins()) == ("# ours", BACKED_UP)


def test_a_kill_cannot_harm_the_migration(left, tmp_path):
    truth = held_in(shutil.copytree(left, tmp_path / "truth"), "play")
    assert len(truth.club) > 5
    for killed in left_at_each_step(left, open_and_close):
        assert held_in(killed, "play") == truth


def test_a_bad_bit_in_the_log_of_its_ledger_drops_no_game(left):
    flip(left / "club/ledger.db-wal", 32 + 24 + 2000)
    assert "was damaged" in run("club", "games")
    assert wins() == LATEST


def test_its_ledger_is_not_said_to_be_backed_up_if_it_is_damaged(left, tmp_path):
    for file in left.glob("club/*"):
        file.write_bytes(b"junk")
    said = run("backup", tmp_path / "backup.db")
    assert ("was damaged" in said, "also holds" in said) == (True, False)


def test_a_damaged_ledger_gives_way_to_its_copy_with_a_word_until_next_night(left):
    (left / "club/ledger.db-wal").unlink()
    (left / "club/ledger.db").write_bytes(b"")
    assert wins() == BACKED_UP
    assert "was damaged" in run("club", "new-night")
    assert "was damaged" not in run("club", "games")


def test_a_report_that_the_release_stored_but_could_not_read_is_loaded(left):
    names = {f"{seat}" + "名" * 38: seat for seat in range(75)}
    too_long = spell_report(report("a", **names))
    assert len(too_long) > 8192
    change(
        left / "club/ledger.db",
        f"UPDATE reports SET report = x'{too_long.hex()}' WHERE game = 'a'",
    )
    assert names.keys() < wins().keys()


def test_a_rescue_draws_on_its_copies(left):
    truth = held_in(left)
    with open_store(left) as store:
        copy = left / f"copies/{store.journal.revision()}.db"
    copy.parent.mkdir()
    (left / "companion.db").rename(copy)
    with pytest.raises(SetAside, match="Nothing is missing"):
        held_in(left)
    assert held_in(left).views == truth.views
