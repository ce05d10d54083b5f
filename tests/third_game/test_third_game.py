"""A game is one folder, and one line of the registry."""

import json
import re
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.formats.record import write_record
from companion.games.decks import DECKS, deck_of
from companion.games.registry import FOLDERS, GAMES
from companion.language.language import ENGLISH
from companion.outputs.panel.cues import cue_for
from companion.outputs.plain import view_text
from companion.outputs.web.server import WebServer
from tests.support.browser import chromium, needs_browser
from tests.support.frames import on_screen
from tests.support.speech import speech_for
from tests.third_game.high_card.game import GAME
from tests.third_game.high_card.presentation import FANFARE

FOLDER = "tests.third_game.high_card"
PROJECT = Path(__file__).parents[2]
COMPANION_WITH_IT = f"""
from companion.games.registry import add_game
add_game("{FOLDER}")
from companion.cli import main
main()
"""


@pytest.fixture
def table(table, monkeypatch):
    game = GAME
    monkeypatch.setitem(FOLDERS, game.name, FOLDER)
    monkeypatch.setitem(GAMES, game.name, game)
    monkeypatch.setitem(DECKS, game.name, deck_of(game))
    return table.start(game.name, ["Ana", "Ben"], "3 7")


def test_its_demo_plays_from_the_simulated_reader_to_the_end():
    demo = ["demo", "highcard", "--headless", "--pace", "0"]
    done = subprocess.run(
        [sys.executable, "-c", COMPANION_WITH_IT, *demo],
        cwd=PROJECT,
        capture_output=True,
        timeout=60,
        check=True,
    )
    last = json.loads(done.stdout.splitlines()[-1])
    assert (last["finished"], sum(last["scores"].values())) == (True, 2)


def test_it_has_plain_text_undo_history_and_menus(table, store):
    assert "Ben holds 7" in view_text(table.scene.view, ENGLISH)
    assert table.play("undo 2 9 1").view["scores"] == {"Ana": 2, "Ben": 0}
    assert store.journal.summaries()[0].winners == ["Ana"]
    table.press("menu").choose("How to play")
    assert "The highest card wins a point." in table.menu.lines


def test_it_brings_a_call_of_its_own(table, store):
    assert table.type("fold 1").view["rounds"][1]["scores"] == {"Ana": 0, "Ben": 1}
    assert "fold" in write_record(store.journal.load().timeline)
    assert table.start("6nimmt").type("fold").refusal


def test_its_call_is_printed_with_the_control_cards():
    done = subprocess.run(
        [sys.executable, "-c", COMPANION_WITH_IT, "cards", "-"],
        cwd=PROJECT,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "Fold" in done.stdout, done.stderr


def test_it_brings_a_doubt_of_its_own(table):
    table.start(GAME.name, ["Ana", "Ben", "Cho"], "3 3", careful="yes")
    assert table.json["question"] == "Was one card read twice?"
    assert table.play("confirm").view["shown"] == {"Ana": 3}


def test_the_dashboard(table):
    async def script(screen):
        await screen.show(replace(table.scene, fresh=False))
        return screen.text()

    shown = on_screen(script)
    assert [
        text
        for text in ("High card", "Ben holds 7", "The point goes")
        if text not in shown
    ] == [], shown


def test_the_voice_and_the_buzzer(table):
    assert "The point goes to Ben." in speech_for(table.scene, table.scenes[-2])
    assert set(FANFARE) < {beat.hertz for beat in cue_for(table.scene).beats}
    assert "Ben" in speech_for(table.play("rows").scene, None)


@needs_browser
def test_the_page(table):
    with closing(WebServer("127.0.0.1:0")) as web, chromium() as browser:
        web.show(table.scene)
        page = browser.new_page()
        page.goto(web.url)
        line = page.locator(".held", has_text="Ben holds 7")
        assert line.evaluate("line => getComputedStyle(line).fontWeight") == "900"


def test_nothing_outside_a_games_folder_names_it():
    folders = [PROJECT / folder.replace(".", "/") for folder in FOLDERS.values()]
    names = re.compile("|".join(folder.name for folder in folders), re.IGNORECASE)
    sources = (
        path
        for package in ("companion", "hardware")
        for path in (PROJECT / package).rglob("*")
        if path.suffix in (".py", ".js", ".css", ".tcss", ".html", ".toml")
    )
    naming = [
        path.relative_to(PROJECT).as_posix()
        for path in sources
        if set(path.parents).isdisjoint(folders)
        and names.search(path.read_text("utf-8"))
    ]
    assert naming == ["companion/games/registry.py"]
