"""No output can stop or stall the table."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from companion.engine.inputs import Origin, Source
from companion.games.setup import make_setup
from companion.language.catalogues import available_languages
from companion.language.language import ENGLISH
from companion.menus.page import Open
from companion.menus.settings.languages import Languages
from companion.state.commands import Several, Start
from companion.storage.store import open_store
from companion.table import outlets
from companion.table.config import RunConfig
from companion.table.runner import Runner
from tests.support.process import DEADLINE, environment
from tests.support.waiting import wait_for

START = Start(make_setup("6nimmt", ["Ana", "Ben"], {}))


@pytest.fixture
def short_queues(monkeypatch):
    monkeypatch.setattr(outlets, "MOST_WAITING", 5)
    monkeypatch.setattr(outlets, "PATIENCE", 0.001)


def play_beside(store, output, words, until):
    """The scenes that a sound output got, and what the table was told in them."""
    seen = []
    runner = Runner(store, RunConfig(headless=True), [output, seen.append])

    def told():
        return " ".join(
            ENGLISH.say(scene.answer.text) for scene in seen if scene.answer
        )

    with runner.opened(START):
        for word in words:
            runner.inbox.type(word, Origin(Source.KEYBOARD))
        wait_for(lambda: sum(scene.fresh for scene in seen) == len(words))
        wait_for(lambda: until(told()))
    return seen


def test_an_output_that_raises_is_reported_and_dropped(store, home, output_faults):
    calls = []

    def broken(scene):
        calls.append(scene)
        raise ZeroDivisionError("bent")

    words = ["10", "20", "30"]
    seen = play_beside(store, broken, words, lambda told: "(ZeroDivisionError" in told)
    assert len(calls) == 1
    assert seen[-1].view.board.rows[:3] == ((10,), (20,), (30,))
    assert "ZeroDivisionError: bent" in (home / "faults.log").read_text()
    output_faults.clear()


def test_a_trouble_is_written_in_the_language_of_the_moment(
    store, capfd, output_faults
):
    def fails_in_german(scene):
        assert scene.language.code != "de"

    runner = Runner(store, RunConfig(headless=True), [fails_in_german])
    with runner.opened(Several(START, Open(Languages()))):
        runner.inbox.pick(available_languages().index("de"))
        wait_for(lambda: "ist ausgefallen" in capfd.readouterr().err)
    output_faults.clear()


def test_an_output_that_blocks_is_reported(store, short_queues, monkeypatch):
    monkeypatch.setattr(outlets, "STOPPED_AFTER", 0.2)
    freed = threading.Event()
    try:
        play_beside(
            store,
            lambda scene: freed.wait(DEADLINE),
            ["10", "undo"] * 10,
            lambda told: "not keeping up" in told,
        )
    finally:
        freed.set()
    assert store.journal.latest().inputs == 20


def test_an_output_that_is_only_slow_misses_nothing(store, short_queues):
    got = []

    def slow(scene):
        time.sleep(0.01)
        got.append(scene)

    seen = play_beside(store, slow, ["10", "undo"] * 15, lambda _: len(got) == 31)
    assert got == seen


def test_standard_output_that_nobody_reads_yet(home):
    words = ["10", "undo"] * 200  # their views are several times a pipe's buffer
    command = ["play", "6nimmt", "--players", "Ana,Ben", "--headless"]

    def stored_inputs():
        with open_store(home) as store:
            game = store.journal.latest()
        return game.inputs if game else 0

    with subprocess.Popen(
        [sys.executable, "-m", "companion", *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment(home),
        text=True,
    ) as table:
        try:
            table.stdin.write("\n".join(words) + "\n")
            table.stdin.flush()
            wait_for(lambda: stored_inputs() == len(words), DEADLINE)
            printed, _ = table.communicate(timeout=DEADLINE)
        finally:
            table.kill()
    views = [json.loads(line) for line in printed.splitlines()]
    assert [view["rows"][0] for view in views] == [[], *[[10], []] * 200]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs /dev/full")
def test_standard_output_that_fails_costs_no_input_but_shows_in_the_status(home):
    command = ["play", "6nimmt", "--players", "Ana,Ben", "--headless"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "companion", *command],
            input="10 20 30\n",
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            timeout=DEADLINE,
        )
    assert (done.returncode, "No space left" in done.stderr) == (1, True)
    with open_store(home) as store:
        assert store.journal.latest().inputs == 3
