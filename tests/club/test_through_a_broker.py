"""Tables and a club, with a real Mosquitto between them."""

import json
import queue
import re
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from companion.club import attendance
from companion.club.board import board_json
from companion.club.history import report_of
from companion.club.mailbox import TURNS_TO_EMPTY, Mailbox
from companion.club.member import outbox, publisher
from companion.club.protocol.reports import spell_report
from companion.club.tables import read_view
from companion.language.language import ENGLISH
from hardware.broker.connection import Message
from tests.support.club import club_table, listening, records, report, standings_in
from tests.support.mosquitto import HOST, Mosquitto
from tests.support.waiting import wait_for

MANUAL = Path(__file__).parents[2] / "docs/club-network.md"
VIEW = {"game": "6nimmt", "round": 1, "finished": False, "scores": {"Ana": 1}}


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path / "broker") as broker:
        yield broker


@pytest.fixture
def club(home, broker):
    with listening(home, broker.address) as club:
        yield club


@pytest.fixture
def table_at(tmp_path, broker):
    def table_at(name, card="card"):
        return club_table(tmp_path / card, broker.address, name)

    return table_at


def test_a_game_counts_is_reopened_and_counts_as_mended(club, table_at):
    with table_at("窓際 1") as table:
        table.game("3/9")
        club.counts(Ana=(1, 1), Ben=(1, 0))
        table.press("undo")
        club.counts()
        table.press("totals=9/3")
        board = club.counts(Ana=(1, 0), Ben=(1, 1))
        assert records(board.standings.tonight) == records(board.standings.all_time)
        heard = club.table("窓際 1", lambda each: each.glance and each.glance.finished)
        assert heard.online
        assert json.loads(heard.view) == table.json
    club.table("窓際 1", lambda each: not each.online)


def test_a_club_that_was_down_gets_the_games_of_a_table_that_is_off(
    home, broker, table_at
):
    with table_at("1") as table:
        table.game("3/9").game("4/4")
    with listening(home, broker.address) as club:
        club.counts(Ana=(2, 2), Ben=(2, 1))


def test_games_played_with_the_broker_down_or_stalled_come_later(
    home, broker, table_at
):
    broker.kill()
    with table_at("1") as table:
        table.game("3/9")
    broker.start()
    with listening(home, broker.address) as club, table_at("1") as table:
        club.counts(Ana=(1, 1), Ben=(1, 0))
        with broker.stalled():
            table.game("9/3")
        broker.kill()
        broker.start()
        club.counts(Ana=(2, 1), Ben=(2, 1))


def test_a_new_ledger_gets_a_history_that_the_broker_no_longer_retains(
    tmp_path, broker, table_at, monkeypatch
):
    monkeypatch.setattr(outbox, "MOST_OFFERED", 2)
    with table_at("1") as table:
        with listening(tmp_path / "old", broker.address) as club:
            for _ in range(5):
                table.game("3/9")
            club.counts(Ana=(5, 5), Ben=(5, 0))
        for game in table.store.journal.summaries():
            broker.publish(f"companion/1/games/{game.uuid}", b"", retain=True)
        with listening(tmp_path / "new", broker.address) as club:
            club.counts(Ana=(5, 5), Ben=(5, 0))


def test_a_renamed_table_counts_once_and_can_mend_its_old_games(club, table_at):
    with table_at("old") as table:
        table.game("3/9")
    with table_at("new") as table:
        table.game("1/2")
        club.counts(Ana=(2, 2), Ben=(2, 0))
        table.resume(1).play("undo totals=9/3")
        club.counts(Ana=(2, 1), Ben=(2, 1))


def test_an_older_card_put_back_has_the_last_word_and_later_games_stay(
    club, table_at, tmp_path
):
    with table_at("1") as table:
        table.game("3/9")
    shutil.copytree(tmp_path / "card", tmp_path / "older")
    with table_at("1") as table:
        table.resume(1).play("undo totals=9/3").game("9/3")
        club.counts(Ana=(2, 0), Ben=(2, 2))
    with table_at("1", card="older") as table:
        club.counts(Ana=(2, 1), Ben=(2, 1))
        table.game("3/9")  # the second game of this card, as the lost one was
        club.counts(Ana=(3, 2), Ben=(3, 1))


def test_a_cloned_card_is_pointed_out_and_takes_no_result_away(
    home, broker, table_at, tmp_path, monkeypatch
):
    monkeypatch.setattr(attendance, "ANSWERS_WITHIN", 0.5)
    monkeypatch.setattr(attendance, "CALLS_TWINS_EVERY", 0.1)
    with table_at("1") as table:
        table.start("6nimmt", ["Ana", "Ben"], "totals=1/1", rounds="2")
    shutil.copytree(tmp_path / "card", tmp_path / "clone")
    with listening(home, broker.address) as club, table_at("1") as table:
        table.resume(1).play("10 undo totals=3/9")
        club.counts(Ana=(1, 1), Ben=(1, 0))
        with table_at("1", card="clone") as clone:
            board = club.until(lambda board: board.troubles)
            assert "Two tables are called 1" in ENGLISH.say(*board.troubles)
            [game] = clone.store.journal.summaries()
            behind = report_of(game).version.fingerprint
            club.until(lambda _: club.ledger.held("1", game.uuid).fingerprint == behind)
            assert records(standings_in(club.ledger).all_time)["Ana"] == (1, 1)
        club.until(lambda board: not board.troubles)


def test_a_late_will_does_not_leave_a_table_offline(club, broker, table_at):
    with table_at("1"):
        club.table("1", lambda each: each.online)
        broker.publish("companion/1/status", "offline", retain=True)
        broker.publish("companion/1/view", json.dumps(VIEW))
        club.table("1", lambda each: each.glance and each.online)


def test_online_is_not_believed_of_a_table_that_does_not_answer(
    home, broker, table_at, monkeypatch
):
    monkeypatch.setattr(attendance, "ANSWERS_WITHIN", 0.3)
    broker.publish("companion/gone/status", "online", retain=True)
    with table_at("here"), listening(home, broker.address) as club:
        club.table("gone", lambda each: not each.online)
        club.table("here", lambda each: each.online)


def test_a_table_says_once_that_the_club_is_out_of_reach(broker, table_at, monkeypatch):
    monkeypatch.setattr(publisher, "COMPLAINS_AFTER", 0.1)
    broker.kill()
    with table_at("1") as table:
        table.game("3/9")
        wait_for(lambda: table.press("undo").complaints)
        table.press("redo")
    [complaint] = table.complaints
    assert "No MQTT broker answers" in ENGLISH.say(complaint)


def spoilt(old, new):
    sound = spell_report(report("x", Eve=1, Mal=2)).decode()
    assert old in sound
    return sound.replace(old, new)


def test_one_bad_table_cannot_stop_the_board(club, broker, table_at):
    views = [
        *(b"\xff\xfe", "[]", "{", "[" * 50_000, '{"a":' * 500 + "1" + "}" * 500),
        *('{"a":NaN}', '{"a":1e999}', '{"a":' + "9" * 5000 + "}"),
        json.dumps(VIEW | {"padding": "x" * 1_000_000}),
        *(json.dumps(VIEW | {key: [[]]}) for key in (*VIEW, "seated")),
        *(json.dumps(VIEW | {"scores": {name: 1}}) for name in ("\x1b[2J", "\ud800")),
    ]
    reports = [
        spoilt('"id":"x"', '"id":"y"'),
        spoilt('"Mal"', '"EVE"'),
        spoilt('"Mal"', '"' + "M" * 41 + '"'),
        spoilt('"place":1', '"place":2'),
        spoilt('"score":1', '"score":true'),
        spoilt('"revision":1', '"revision":-1'),
        spoilt('"6nimmt"', '"=cmd()"'),
    ]
    bad = [("view", view) for view in views] + [("games/x", each) for each in reports]
    bad += [("status", "maybe"), ("offer", '{"games":[1]}')]
    for number, (subject, payload) in enumerate(bad):
        broker.publish(f"companion/bad {number}/{subject}", payload)
    broker.publish("companion/$paper/games/x", spoilt("", ""))
    with table_at("good") as table:
        table.game("3/9")
        board = club.counts(Ana=(1, 1), Ben=(1, 0))
    assert sum(table.is_garbled for table in board.tables) == len(bad)
    json.dumps(board_json(board), allow_nan=False)


def test_a_flood_from_one_table_is_bounded_and_delays_no_other():
    mailbox, junk = Mailbox(), b"x" * 8000
    for _ in range(2000):
        mailbox.put(Message("companion/bad/games/x", junk))
    mailbox.put(Message("companion/good/games/x", b"{}"))
    turns = [mailbox.take() for _ in range(TURNS_TO_EMPTY + 1)]
    assert "good" in [letter.topic.table for letter in turns[0]]
    assert len(turns[0]) < 30
    assert sum(map(len, turns)) < 250
    assert turns[-1] == []


def test_the_view_of_an_endless_game_still_reaches_the_club(table, monkeypatch):
    monkeypatch.setattr(publisher, "LARGEST_VIEW", 5000)
    names = [letter * 40 for letter in "ABCDEFGHIJ"]
    table.start("6nimmt", names, "totals=1/1/1/1/1/1/1/1/1/1 " * 20, rounds="99")
    payload = publisher.view_payload(table.scene)
    assert len(payload) < 5000
    assert read_view(payload).scores == tuple((name, 20) for name in names)


def test_the_example_reacts_once_to_each_row_that_is_taken(broker, table_at):
    [script] = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    command = [sys.executable, "-c", script, HOST, str(broker.port)]
    taking = {"kind": "row_taken", "player": "Nobody", "row": 1}
    said = queue.SimpleQueue()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as example:
        threading.Thread(target=lambda: list(map(said.put, example.stdout))).start()
        try:
            for number in range(1000):
                probe = json.dumps({"id": number, "events": [taking]})
                broker.publish("companion/probe/view", probe)
                with suppress(queue.Empty):
                    said.get(timeout=0.02)
                    break
            with table_at("Window") as table:
                table.start("6nimmt", ["Ana", "Ben"], "10 30 50 70 1 71 row2")
                wait_for(lambda: said.get(timeout=15) == "Window: Ana takes row 2\n")
                broker.publish("companion/club", "online")  # the table repeats its view
                table.play("menu back 72 2 undo 73")
                table.start("6nimmt", ["Cho", "Dev"], "10 30 50 70 71 1 row3")
                assert said.get(timeout=15) == "Window: Dev takes row 3\n"
        finally:
            example.kill()
