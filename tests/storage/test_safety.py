import json
import resource
import sys

import pytest

from tests.support.in_process import run
from tests.support.kills import kill_during_a_game
from tests.support.process import Running
from tests.support.records import without_id

PLAY = ("play", "6nimmt", "--players", "Ana,Ben", "--headless")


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
def test_a_full_disk_refuses_the_input_until_there_is_room(home):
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
    assert run("export").endswith("10 30\n")


def test_one_table_at_a_time_but_readers_beside_it(home):
    with Running(home, *PLAY) as table:
        table.next()
        shown = table.ask("10")
        assert "already running" in run(*PLAY, status=1)
        status = json.loads(run("status", "--json"))
        assert without_id(status) == without_id(shown)
        assert run("export").endswith("10\n")
        assert len(run("history", "--json").splitlines()) == 1
