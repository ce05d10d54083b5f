import os
import shutil
import threading

import pytest

from companion.engine.errors import BadInput
from companion.language.language import ENGLISH
from companion.state.commands import CloseAll
from companion.storage import opening
from companion.storage.rescue import copies
from companion.storage.store import SetAside, open_store
from companion.table.config import RunConfig
from companion.table.runner import Runner
from tests.storage.games import change, flip, play, store_games
from tests.storage.stopping import left_at_each_step, no_file_beyond
from tests.support.damage import damage_many_times, held_in, judge, play_until_killed
from tests.support.in_process import run
from tests.support.process import Running
from tests.support.waiting import wait_for

FRAME = 24 + 4096


def report_of(home, purpose="read"):
    with pytest.raises(SetAside) as caught:
        held_in(home, purpose)
    return str(caught.value)


def without_copies(home, games=2):
    path = store_games(home, games)
    shutil.rmtree(home / "copies")
    return path


@pytest.fixture
def unplugged(home, tmp_path):
    """What was stored when a third game was cut off, with all of it in the log."""
    without_copies(home)
    play_until_killed(home, play)
    return held_in(shutil.copytree(home, tmp_path / "truth"))


@pytest.mark.parametrize("killed", [False, True])
def test_random_damage_is_never_silent(killed):
    verdicts = damage_many_times(10, killed, copies=False, evenings=1)
    assert {"mended"} <= set(verdicts) <= {"harmless", "mended", "reported"}


def test_the_judge_of_damage_sees_a_silent_change(home):
    store_games(home)
    truth = held_in(home)
    store_games(home, games=1)
    assert judge(home, truth, "read") == "silent"


@pytest.mark.parametrize(
    ("statement", "loss"),
    [
        ("UPDATE inputs SET word = '12' WHERE word = '11'", "Games 1 and 2 are cut"),
        ("DELETE FROM inputs WHERE game = 2 AND number = 5", "Game 2 is cut short"),
        ("DELETE FROM games WHERE id = 2", "1 game is lost"),
        ("UPDATE games SET summary = '{}' WHERE id = 1", "1 game is lost"),
        ("UPDATE tags SET word = '45'", "Some tags are lost"),
        ("DELETE FROM tags", "Some tags are lost"),
        ("DELETE FROM notes", "choices are lost"),
        ("DELETE FROM club", "club's results or changes are lost"),
    ],
)
def test_a_changed_or_missing_row_is_named_or_mended(home, tmp_path, statement, loss):
    path = store_games(home)
    run("club", "enter", "6nimmt", "Ana=12", "Ben=40")
    truth = held_in(home)
    change(path, "PRAGMA secure_delete = ON", statement)
    bare = shutil.copytree(home, tmp_path / "bare", ignore=lambda *_: ["copies"])
    assert "Nothing is missing" in report_of(home)
    assert loss in report_of(bare)
    assert held_in(home) == truth != held_in(bare)


@pytest.mark.parametrize("harm", [b"", b"junk" * 2000])
def test_a_damaged_file_is_kept_unchanged_every_time(home, harm):
    for number in (1, 2):
        store_games(home).write_bytes(harm)
        assert f"damaged-{number}/companion.db" in report_of(home, "play")
        assert (home / f"damaged-{number}/companion.db").read_bytes() == harm
    assert len(held_in(home).inputs) == 4


@pytest.mark.parametrize("place", [3, 17, 32 + 2, 32 + 4000, 32 + 7 * FRAME + 4100])
def test_a_bad_byte_in_the_log_costs_nothing_after_it(home, unplugged, place):
    flip(log := home / "companion.db-wal", place)
    damaged = log.read_bytes()
    assert "Nothing is missing" in report_of(home, "play")
    assert held_in(home) == unplugged
    assert (home / "damaged-1/companion.db-wal").read_bytes() == damaged


def test_a_bad_log_is_noticed_without_the_receipt_too(home, unplugged):
    (home / "companion.receipt").unlink()
    flip(home / "companion.db-wal", 100)
    assert "may be missing" in report_of(home)
    assert held_in(home) == unplugged


def test_a_log_that_is_gone_is_reported(home, unplugged):
    (home / "companion.db-wal").unlink()
    assert "1 game is lost" in report_of(home)


def test_a_write_torn_by_a_power_cut_is_no_damage(home, unplugged):
    (home / "companion.receipt").unlink()
    log = home / "companion.db-wal"
    log.write_bytes(log.read_bytes()[:-100])
    assert len(held_in(home).inputs[3]) == 4


def test_an_empty_database_does_not_take_its_log_with_it(home, unplugged):
    (home / "companion.db").write_bytes(b"")
    report_of(home, "play")
    assert held_in(home).inputs == unplugged.inputs


def test_a_rescue_killed_at_any_step_goes_on(home):
    path = store_games(home)
    truth = held_in(home)
    path.write_bytes(b"junk")
    for left in left_at_each_step(home, lambda trial: report_of(trial, "play")):
        assert judge(left, truth, "play") == "mended"


def test_a_rescue_shows_progress_and_goes_on_after_a_full_disk(home):
    path = store_games(home, games=60)
    truth, told = held_in(home), []
    path.write_bytes(b"junk")
    with (
        no_file_beyond(100_000),
        pytest.raises(BadInput, match=r"not finished.*Free some space"),
    ):
        held_in(home)
    with (
        pytest.raises(SetAside, match="60 games were rescued"),
        open_store(home, tell=lambda words: told.append(ENGLISH.say(words))),
    ):
        pass
    assert told[-1] == "Rescuing games: 50 of 60."
    assert "Rescuing games: 0 of 60." not in told
    assert held_in(home) == truth


def test_a_rescue_takes_the_newest_first(home):
    store_games(home, games=30).write_bytes(b"junk")

    def give_up_halfway(words):
        if "25 of 30" in ENGLISH.say(words):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), open_store(home, tell=give_up_halfway):
        pass
    (home / "damaged-1/rescue-unfinished").unlink()
    assert set(held_in(home).inputs) == set(range(6, 31))


def test_the_table_is_told_once_of_a_rescue_that_a_command_did(home):
    store_games(home).write_bytes(b"junk")
    report_of(home)
    scenes = []
    for _ in range(2):
        with open_store(home, "play") as store:
            runner = Runner(store, RunConfig(headless=True), [scenes.append])
            with runner.opened(CloseAll()):
                pass
    assert "2 games were rescued" in ENGLISH.say(scenes[0].answer.text)
    assert scenes[-1].answer is None


def test_the_kiosk_starts_in_spite_of_damage_and_bad_settings(home):
    store_games(home).write_bytes(b"junk")
    (home / "settings.toml").write_text("what = 1")
    with Running(home, "kiosk", "--headless") as table:
        assert table.next()["rows"][0] == [10]


def test_only_the_newest_copies_are_kept(home):
    for _ in range(5):
        store_games(home, games=1)
    kept = list((home / "copies").iterdir())
    assert len(kept) == copies.KEPT
    assert {path.stat().st_mode & 0o077 for path in kept} == {0}


def test_an_open_table_makes_a_copy_by_itself(home, monkeypatch):
    monkeypatch.setattr(copies, "SECONDS_TO_FIRST", 0)
    without_copies(home)
    with open_store(home, "play"):
        wait_for(lambda: list(home.glob("copies/*.db")))


def test_damage_in_a_large_file_ousts_no_copy_and_is_mended_next_time(
    home, monkeypatch
):
    monkeypatch.setattr(opening, "CHECKED_UP_TO", 0)
    path = store_games(home)
    copies.make_copy(home)
    sound = list(home.glob("copies/*"))
    change(path, "UPDATE inputs SET word = '12' WHERE game = 1 AND word = '11'")
    with open_store(home, "play") as store:
        play(store)
        copies.make_copy(home)
    assert list(home.glob("copies/*")) == sound
    with pytest.raises(SetAside, match="Nothing is missing"), open_store(home, "play"):
        pass


def test_reading_beside_a_busy_table_raises_no_false_alarm(home):
    store_games(home)
    with open_store(home, "play") as store:
        playing = threading.Thread(target=lambda: [play(store) for _ in range(80)])
        playing.start()
        while playing.is_alive():
            with open_store(home) as reading:
                assert reading.journal.load().inputs <= 5
    assert not list(home.glob("damaged*"))


def test_a_file_of_another_user_gives_that_remedy(home, monkeypatch):
    path, may = store_games(home), os.access
    monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    monkeypatch.setattr(os, "access", lambda file, how: file != path and may(file, how))
    with pytest.raises(BadInput, match=f"sudo chown -R .* {home}$"):
        held_in(home, "play")


@pytest.mark.parametrize("killed", [False, True])
def test_reading_works_after_a_start_has_failed_on_a_full_disk(home, tmp_path, killed):
    store_games(home)
    if killed:
        play_until_killed(home, play)
    truth = held_in(shutil.copytree(home, tmp_path / "truth"))
    with no_file_beyond(0):
        with (
            pytest.raises(BadInput, match="Free some space"),
            open_store(home, "play") as store,
        ):
            play(store)
        assert held_in(home) == truth


def test_the_kiosk_goes_on_after_damage_that_it_meets_in_play(home):
    path = store_games(home)
    with open_store(home, "play") as store:
        store.notes.set("ballast", "x" * opening.CHECKED_UP_TO)
        store.notes.set("ballast", None)
    change(path, "UPDATE games SET summary = '{}' WHERE id = 1")
    with Running(home, "home", "--headless") as table:
        items = table.next()["menu"]["items"]
        assert not list(home.glob("damaged*"))
        table.send(*["next"] * items.index("History"), "confirm")
        wait_for(lambda: (home / "damaged-1").exists())
        while table.next()["menu"]["cursor"]:
            pass
        assert "refused" not in table.ask("confirm")
    assert len(held_in(home).inputs) == 2
