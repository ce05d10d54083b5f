"""The review at the table, from the command, and on every output."""

import json
import threading
from contextlib import closing
from dataclasses import replace
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from companion.engine.review import Review
from companion.games.nimmt.review import REVIEWER
from companion.language.catalogues import load_language
from companion.language.language import ENGLISH
from companion.outputs.voice.script import Narrator
from companion.outputs.web.server import WebServer
from companion.scene.menu import Progress
from companion.table import reviews
from tests.games.test_review import START, TRICKS
from tests.support.driver import NAMES
from tests.support.frames import cut_off, frame_for, screen_text
from tests.support.in_process import printed, run
from tests.support.waiting import wait_for

ROUND = f"{START} {TRICKS}"


@pytest.fixture
def beside_the_game(table, monkeypatch):
    """Starts the reviews' thread, which works only while the gate is open."""
    gate, study = threading.Event(), REVIEWER.study
    monkeypatch.setattr(reviews, "AFTER_THE_LAST_TRICK", 0)
    monkeypatch.setattr(REVIEWER, "study", lambda each: gate.wait(15) and study(each))
    table.session.reviews.start(lambda: None)
    yield gate
    table.session.reviews.stop()


def when_ready(table):
    def is_ready():
        scene = table.session.scene()
        return scene.menu.review if scene.menu else isinstance(scene.review, Review)

    wait_for(is_ready)
    table.router.show()
    return table.scene


def spoken(scene, before):
    return " ".join(
        ENGLISH.say(line.words) for line in Narrator(before).lines_for(scene)
    )


def test_nobody_waits_and_an_early_question_gets_progress(table, beside_the_game):
    table.start("6nimmt", NAMES[:2], f"{ROUND} {START} menu").choose("Review")
    early = table.scene
    assert early.menu.progress == Progress(0, 1)
    beside_the_game.set()
    assert "Ana took" in spoken(when_ready(table), early)
    assert table.menu.title == "Review of round 1"
    table.choose("Each player's cards", "Ana", "Next", "Next")
    assert table.menu.title == "Round 1, trick 3: Ana played the 15 (3 of 10)"
    assert table.play("11").menu is None, "a card of the game is played"


def test_the_end_brings_the_review_unasked_and_an_undo_takes_it_back(
    table, beside_the_game
):
    ended = table.start("6nimmt", NAMES[:2], ROUND, rounds="1").scene
    beside_the_game.set()
    ready = when_ready(table)
    assert "chose best." in spoken(ready, ended)
    assert spoken(replace(ready), ready) == ""
    assert "Changes of lead" in screen_text(ready)
    assert "Unlucky" in screen_text(ready, page=1)
    assert table.play("undo").scene.review is None


def test_a_review_that_fails_stops_nothing(
    table, beside_the_game, monkeypatch, output_faults
):
    monkeypatch.setattr(REVIEWER, "study", lambda _: 1 / 0)
    table.start("6nimmt", NAMES[:2], f"{ROUND} menu").choose("Review")
    wait_for(lambda: output_faults)
    assert "could not be worked out" in screen_text(when_ready(table))
    table.session.reviews.stop()
    output_faults.clear()


@pytest.mark.parametrize(
    ("players", "size", "console", "language"),
    [
        (2, (100, 30), True, "de"),
        (2, (240, 67), False, "ja"),
        (2, (80, 24), False, "en"),
        (10, (100, 30), False, "ja"),
        (10, (80, 24), True, "de"),
    ],
)
def test_the_pictures_fit(table, monkeypatch, players, size, console, language):
    if players == 10:
        monkeypatch.setattr("companion.games.nimmt.review.judging.DEALS", 20)
    table.start("6nimmt", NAMES[:players], rounds="1").finish().play("menu")
    scenes = [table.choose("Review").scene, table.choose("Turning points").scene]
    scenes += [table.choose("Next").scene, table.play("menu").scene]
    for scene in scenes:
        scene = replace(scene, language=load_language(language))
        assert cut_off(frame_for(scene, size, console, page=1), size) == []


def test_the_history_tells_how_each_player_plays(table):
    table.start("inchiki").finish().start("6nimmt", NAMES[:2], ROUND, rounds="1")
    table.play("menu").choose("Home", "History", "Players", "How each player plays")
    lines = "\n".join(table.menu.lines)
    assert "Ana: choices cost" in lines
    assert "Cho: " in lines


def test_the_page_gives_one_play_at_a_time(table):
    table.start("6nimmt", ["<b>Ana", "Ben"], f"{ROUND} menu", rounds="1").choose(
        "Review"
    )
    with closing(WebServer("127.0.0.1:0")) as web:
        web.show(table.play("menu").scene)

        def get(path):
            with urlopen(f"http://127.0.0.1:{web.port}/{path}", timeout=15) as answer:
                return answer.read().decode()

        play = json.loads(get("page/review?player=Ben&step=9"))
        assert (play["count"], play["verdict"]) == ("10 of 10", "Last card")
        assert "<b>" not in json.loads(get("page/review"))["picture"]
        saved = get("recap.html")
        assert "Row 1 was full" in saved
        assert "<b>Ana" not in saved
        for query in ("step=99", "step=-1", "player=Zed&step=0"):
            with pytest.raises(HTTPError, match="404") as refused:
                get(f"page/review?{query}")
            refused.value.close()


def test_the_command_reviews_a_stored_game(table):
    table.start("6nimmt", NAMES[:2], START)
    assert "No round is over yet" in printed("review")
    table.play(TRICKS).start("inchiki")
    found = json.loads(printed("review", 1, "--json"))
    assert (len(found["plays"]), list(found["players"])) == (20, ["Ana", "Ben"])
    assert "Ana played the 15. Mistake: Row 1 was full" in printed("review", 1)
    assert "Reihe 1 war voll" in printed("review", 1, "--html", "-", "--language", "de")
    assert "not both" in run("review", "--json", "--html", "-", status=2)
