from contextlib import closing

import pytest

from companion.storage import sticks
from companion.storage.backup import open_backup
from tests.boot.appliance import BACKING_UP


@pytest.fixture
def mount(tmp_path, monkeypatch):
    """Lists just these folders as mounted, beside the SD card."""
    monkeypatch.setattr(sticks, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(sticks, "PLACES", [tmp_path / "media"])

    def mount(*names):
        folders = [tmp_path / "media" / name for name in names]
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        points = [str(folder).replace(" ", r"\040") for folder in (tmp_path, *folders)]
        sticks.MOUNTS.write_text("".join(f"sda {each} vfat rw\n" for each in points))
        return folders

    return mount


@pytest.fixture
def at_home(table):
    table.with_decks().router.show()
    return table


def test_each_backup_on_a_stick_is_a_new_file(at_home, mount):
    [stick] = mount("pi/MY STICK")
    assert "pull the stick out" in at_home.choose("Back up", "Back up").answer
    names = sorted(path.name for path in stick.iterdir())
    assert names == ["companion-backup-1.db", "companion-backup-2.db"]
    with closing(open_backup(stick / names[0])) as backup:
        assert len(backup.tags()) == len(at_home.store.tags.everything())


def test_a_folder_that_a_stick_left_behind_is_no_stick(at_home, mount):
    mount("usb-sda1")
    mount()
    assert "Plug one in" in at_home.choose("Back up").refusal


def test_of_two_sticks_one_is_chosen(at_home, mount):
    first, second = mount("A", "B")
    at_home.choose("Back up")
    mount("B")
    assert "gone" in at_home.choose("A").refusal
    at_home.choose("B")
    assert (len(list(first.iterdir())), len(list(second.iterdir()))) == (0, 1)


def test_the_cards_of_the_boot_test_reach_the_backup(table, mount):
    [stick] = mount("usb-sda1")
    table.process.web_url = "http://127.0.0.1:8080/"
    table.start("6nimmt", words="10 30 55 70  3 46 67").play(" ".join(BACKING_UP))
    assert [path.name for path in stick.iterdir()] == ["companion-backup-1.db"]
    assert table.menu is None
