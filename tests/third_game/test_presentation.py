"""A game's presentation is typed, loaded late, and cannot stop a game."""

import json
import subprocess
import sys
import urllib.request
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.engine.prompts import Prompt
from companion.games.nimmt.presentation import NimmtPresentation
from companion.language.language import ENGLISH
from companion.language.text import Fact
from companion.outputs.panel.cues import cue_for
from companion.outputs.web.server import WebServer
from companion.table.fault_log import LOG_NAME, faults_logged
from tests.support.frames import on_screen
from tests.support.speech import speech_for

PROJECT = Path(__file__).parents[2]
A_TAKE = "10 20 30 40 5 41 42 row1"
MISSPELT = """
from typing_extensions import override
from companion.games.presentation import Presentation

class Misspelt(Presentation):
    @override
    def paint_tabel(self) -> None: ...

class Unmarked(Presentation):
    def seconds_of_suspense(self, events: object) -> float: return 1
"""


def test_a_misspelt_hook_fails_in_mypy(tmp_path):
    api = pytest.importorskip("mypy.api")
    (game := tmp_path / "presentation.py").write_text(MISSPELT)
    face = PROJECT / "companion/games/presentation.py"
    quickly = ["--follow-imports=skip", f"--cache-dir={tmp_path}"]
    report, *_ = api.run(
        [f"--config-file={PROJECT / 'pyproject.toml'}", *quickly, str(game), str(face)]
    )
    assert '"paint_tabel" is marked as an override, but no base method' in report
    assert '"seconds_of_suspense" is not using @override' in report


def test_a_table_without_a_screen_loads_nothing_that_paints():
    script = """
import sys
from companion.cli import main
try:
    main()
finally:
    assert "companion.table.runner" in sys.modules
    import companion.games.inchiki.presentation, companion.games.nimmt.presentation
    assert not {"textual", "companion.painting"} & set(sys.modules)
"""
    demo = ["demo", "inchiki", "--headless", "--pace", "0"]
    subprocess.run([sys.executable, "-c", script, *demo], check=True, timeout=60)


@pytest.fixture
def broken(monkeypatch, home, store, output_faults):
    """Breaks a hook of 6 nimmt!, and afterwards checks that it was told just once."""
    told, hooks = [], []

    def fail(*_):
        raise ZeroDivisionError("a slip of the brush")

    def break_hook(hook):
        hooks.append(hook)
        monkeypatch.setattr(NimmtPresentation, hook, fail)

    with faults_logged(home, told.append):
        yield break_hook
    output_faults.clear()
    assert ["ZeroDivisionError" in ENGLISH.say(words) for words in told] == [True]
    assert "a slip of the brush" in (home / LOG_NAME).read_text()


@pytest.mark.parametrize("hook", ["paint_table", "shots"])
def test_the_dashboard_goes_on_with_the_scores(table, broken, hook):
    broken(hook)

    async def script(screen):
        await screen.show(table.start("6nimmt", words=A_TAKE).scene)
        await screen.show(table.play("50").scene)
        return screen.text()

    shown = on_screen(script)
    assert all(name in shown for name in ("Ana", "Ben", "Cho")), shown


def test_a_prompt_with_no_sentence_leaves_the_scores(table, output_faults):
    scene = table.start("6nimmt", words=A_TAKE).scene
    view = replace(scene.view, prompt=Prompt(Fact()))
    scene = replace(scene, view=view, fresh=False)

    async def script(screen):
        await screen.show(scene)
        return screen.text()

    assert "Ana 3" in on_screen(script)
    assert output_faults
    output_faults.clear()


def test_the_page_goes_on_with_the_scores(table, broken):
    broken("page_board")
    with closing(WebServer("127.0.0.1:0")) as web:
        web.show(table.start("6nimmt", words=A_TAKE).scene)
        address = f"http://127.0.0.1:{web.port}/page/events"
        with urllib.request.urlopen(address, timeout=10) as events:
            data = next(line for line in events if line.startswith(b"data:"))
    drawing = json.loads(data.removeprefix(b"data:"))
    assert [line["total"] for line in drawing["sheet"]["lines"]] == [3, 0, 0]


def test_the_voice_goes_on(table, broken):
    broken("announce")
    table.start("6nimmt", words=A_TAKE)
    assert "Ana" in speech_for(table.scene, None)


def test_asking_for_the_rows_is_answered(table, broken):
    broken("read_board")
    assert "Ana" in table.start("6nimmt", words=A_TAKE).play("rows").answer


def test_the_buzzer_goes_on(table, broken):
    broken("signal")
    assert cue_for(table.start("6nimmt", words=A_TAKE).scene).beats
