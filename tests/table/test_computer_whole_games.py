"""The real command with computers: through the simulated RC522, and typed."""

import json
import subprocess
import sys
import time

import pytest

from companion.demo.hands import LIFTED_FOR, enrol_demo_decks
from companion.storage.store import open_store
from tests.support.dealer import CONTROLS, Dealer
from tests.support.far_chip import FarRc522
from tests.support.process import Running

TABLE = ("--headless", "--reader", "rc522")
HAND = "3 17 25 33 41 55 62 78 81 99"


class FarTable:
    def __init__(self, home, chip, dealer):
        self._home, self._chip, self._dealer = home, chip, dealer
        self._lifted = {}

    def switch_on(self, *arguments):
        self.process = Running(
            self._home, "play", *arguments, *TABLE, env=self._chip.env
        )
        self.view = self.process.next()

    def tap(self, tag):
        """Gives the answer. Then the computers that are due move."""
        lifted_at = self._lifted.get(tag.uid, 0)
        time.sleep(max(0, lifted_at + 3 * LIFTED_FOR - time.monotonic()))
        self._chip.place(tag.uid)
        answer = self._next()
        self._chip.lift(tag.uid)
        self._lifted[tag.uid] = time.monotonic()
        while self.view["thinking"]:
            self._next()
        return answer

    def play_until(self, reached):
        while not reached(self.view):
            assert "refused" not in self.tap(self._dealer.next_tag(self.view))

    def _next(self):
        self.view = self.process.next()
        self._dealer.see(self.view)
        return self.view


@pytest.mark.parametrize("game", ["6nimmt", "inchiki"])
def test_a_whole_game_against_two_computers_with_a_slip_and_a_kill(
    home, tmp_path, game
):
    with open_store(home, "play") as store:
        enrol_demo_decks(store.tags)
    dealer = Dealer(game, seed=2)
    table = FarTable(home, FarRc522(tmp_path / "tags"), dealer)
    computers = ("--computer", "Robo=strong", "--computer", "Rex", "--seed", "1")
    table.switch_on(
        game, "--players", "Ana,Robo,Rex", "--option", "rounds=1", *computers
    )
    with table.process:
        table.play_until(lambda view: view["dealing"]["player"] == "Rex")
        # The slip: a card of Ana's brushed the reader, and one of Rex's was not read.
        stray = dealer.draw()
        table.tap(stray)
        dealer.mats["Rex"] = {1: dealer.draw()}
        table.play_until(lambda view: not view["dealing"])
        table.tap(CONTROLS["again"])
        dealer.pile += dealer.mats.pop("Rex").values()
        assert table.view["dealing"] == {"player": "Rex", "place": 1}
        table.play_until(lambda view: view["chosen"])
        before = table.view

    table.switch_on("--resume")
    with table.process:
        assert table.view | {"id": "", "events": []} == before | {
            "id": "",
            "events": [],
        }
        table.play_until(lambda view: view["finished"])

    assert table.view["winners"]
    assert dealer.cards_checked >= (20 if game == "6nimmt" else 4)


def test_typed_words_wait_for_the_computer_and_a_seed_gives_the_same_game(companion):
    def views():
        table = ("--players", "Ana,Robo", "--computer", "robo=easy", "--seed", "3")
        done = companion("play", "6nimmt", *table, "--headless", typed=words)
        return [json.loads(line) | {"id": ""} for line in done.stdout.splitlines()]

    words = f"{HAND}\n1 2 40 60 61 63 64"
    first = views()

    assert [view["chosen"] != {} for view in first[14:17]] == [False, True, False]
    assert not any("refused" in view for view in first)
    assert first == views()
    assert "computers: Robo=easy" in companion("export").stdout


def test_a_table_with_no_computer_loads_no_mind(home):
    command = [sys.executable, "-X", "importtime", "-m", "companion", "play", "6nimmt"]
    table = ["--players", "Ana,Ben", "--headless"]

    done = subprocess.run(
        command + table, input="1 2 3 4 5 6", capture_output=True, text=True, timeout=60
    )

    assert "companion.table.runner" in done.stderr
    assert "numpy" not in done.stderr
    assert "nimmt.computer" not in done.stderr
