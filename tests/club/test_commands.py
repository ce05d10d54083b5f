"""The club as its organiser meets it: commands, with the club's own Mosquitto."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.request import urlopen

import pytest
from paho.mqtt import publish

from companion.club import attendance
from companion.club.broker.files import BrokerFiles
from companion.club.member import publisher
from companion.club.protocol.reports import spell_report
from companion.club.running import run_club
from companion.language.language import ENGLISH
from hardware.broker.address import BrokerAccess, BrokerAddress
from hardware.broker.connection import BrokerConnection
from hardware.faults import DeviceFault
from tests.support.club import club_table, listening, records, report
from tests.support.in_process import printed, run, wins
from tests.support.mosquitto import HOST, Mosquitto, program
from tests.support.process import Running, start
from tests.support.waiting import wait_for

RECORD = "game: 6nimmt\nplayers: Ana, Ben\noptions: rounds=1\ntotals=3/9\n"


@pytest.fixture
def address():
    program("mosquitto")
    with socket.create_server((HOST, 0)) as probe:
        return BrokerAddress(*probe.getsockname())


@contextmanager
def process(*arguments):
    with start(list(map(str, arguments)), dict(os.environ)) as running:
        try:
            url = running.stderr.readline().decode().split()[-1]
            yield running, lambda: json.load(urlopen(url + "api/club", timeout=10))
        finally:
            running.kill()


def is_open(address):
    with socket.socket() as probe:
        return not probe.connect_ex((address.host, address.port))


def test_a_night_from_adding_a_table_to_killing_the_club(home, tmp_path, address):
    with process("club", "--listen", address, "--web", f"{HOST}:0") as (club, board):
        (card := tmp_path / "card").mkdir()
        (card / "settings.toml").write_text(printed("club", "add-table", "卓１"))
        game = ("6nimmt", "--players", "Ana,Ben", "--option", "rounds=1", "--headless")
        with Running(card, "play", *game) as table:
            table.next()
            view = table.ask("totals=3/9")
            expected = [{"name": "卓１", "online": True, "view": view}]
            wait_for(lambda: board()["tables"] == expected and board()["standings"])
            beside_it = json.loads(printed("club", "--json", "--seconds", "0.3"))
            assert beside_it == board()
        wait_for(lambda: not board()["tables"][0]["online"])
        club.kill()
        wait_for(lambda: not is_open(address))
    after = json.loads(printed("club", "--listen", address, "--json", "--seconds", "0"))
    counted = [(row["name"], row["games"], row["wins"]) for row in after["standings"]]
    assert counted == [("Ana", 1, 1), ("Ben", 1, 0)]
    assert after["tonight"] == after["standings"]
    assert after["tables"] == [{"name": "卓１", "online": False, "view": None}]


def test_a_login_writes_only_its_own_topics_and_reads_no_results(
    home, tmp_path, address
):
    def add(name):
        settings = tomllib.loads(printed("club", "add-table", name))
        return BrokerAccess(**settings["mqtt"])

    one, other, heard = add("one"), add("other"), []
    curious = BrokerConnection(
        address, other, topics=["#"], on_message=lambda each: heard.append(each.topic)
    )
    with run_club(home, address) as club:
        curious.start()
        curious.wait_for_outcome()
        forged = spell_report(report("x", Eve=1, Mal=2))
        publish.single(
            "companion/one/games/x",
            forged,
            1,
            True,
            HOST,
            address.port,
            auth={"username": "other", "password": other.password},
        )
        with club_table(tmp_path / "card", address, "one", one) as table:
            table.game("3/9")
            wait_for(lambda: club.board.standings.all_time)
        assert records(club.board.standings.all_time) == {"Ana": (1, 1), "Ben": (1, 0)}
        wait_for(lambda: heard.count("companion/one/status") > 1)
        assert set(heard) == {"companion/one/status", "companion/one/view"}
        run("club", "remove-table", "other")
        wait_for(lambda: "refused the login" in str(curious.fault))
        curious.stop()
    assert one.password not in BrokerFiles(home).passwords.read_text()


def test_a_table_that_is_shut_out_does_not_stay_online(
    home, tmp_path, address, monkeypatch
):
    monkeypatch.setattr(attendance, "ANSWERS_WITHIN", 0.5)
    logins = {name: BrokerFiles(home).add_login(name) for name in ("1", "2", "3")}

    def online():
        return {table.name: table.online for table in club.board.tables}

    with run_club(home, address) as club, ExitStack() as tables:
        for name, password in logins.items():
            access = BrokerAccess(name, password)
            tables.enter_context(club_table(tmp_path / name, address, name, access))
        wait_for(lambda: online() == dict.fromkeys(logins, True))
        run("club", "add-table", "1", "--again")
        run("club", "remove-table", "2")
        wait_for(lambda: online() == {"1": False, "3": True})


def test_a_club_starts_in_spite_of_damage_and_says_so(home, address):
    run("club", "enter", "6nimmt", "Ana=1", "Ben=2")
    run("club", "enter", "6nimmt", "Ana=1", "Ben=2")
    (home / "companion.db").write_bytes(b"junk")
    with run_club(home, address) as club:
        rescue, slip = map(ENGLISH.say, club.board.troubles)
    assert "club's results were rescued too. Nothing is missing" in rescue
    assert "Games 1 and 2 have the same players" in slip


def test_a_table_renamed_without_a_new_login_is_told_so(
    home, tmp_path, address, monkeypatch
):
    monkeypatch.setattr(publisher, "COMPLAINS_AFTER", 0.5)
    old = BrokerAccess("old", BrokerFiles(home).add_login("old"))
    with (
        run_club(home, address),
        club_table(tmp_path / "card", address, "new", old) as table,
    ):
        [complaint] = wait_for(lambda: table.complaints)
    assert "takes nothing from a table called new" in ENGLISH.say(complaint)


def test_a_second_board_keeps_the_broker_running_when_the_first_ends(home, address):
    with ExitStack() as first:
        first.enter_context(run_club(home, address))
        with run_club(home, None) as second:
            first.close()
            wait_for(lambda: second.connection.fault)
            wait_for(lambda: not second.connection.fault)


def test_the_own_broker_wants_a_password_and_is_started_again_if_it_dies(home, address):
    stranger = BrokerConnection(address, BrokerAccess())
    with run_club(home, address) as club:
        stranger.start()
        wait_for(lambda: "refused the login" in str(stranger.fault))
        stranger.stop()
        children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
        [child] = (
            int(each)
            for each in children
            if Path(f"/proc/{each}/cwd").resolve() == BrokerFiles(home).folder
        )
        os.kill(child, signal.SIGKILL)
        wait_for(lambda: club.board.troubles)
        wait_for(lambda: not club.board.troubles)


def test_a_broker_that_the_club_has_already_with_tls(home, tmp_path):
    passwords = {"club": "s3cret", "one": "other"}
    with Mosquitto(tmp_path / "broker", passwords, tls=True) as broker:
        access = broker.access("one")
        with club_table(tmp_path / "card", broker.address, "one", access) as table:
            table.game("3/9")
        home.mkdir()
        (home / "settings.toml").write_text(
            "[mqtt]\nusername = 'club'\npassword = 's3cret'\n"
            f"ca_file = '{broker.ca_file}'"
        )
        listen = ("club", "--broker", broker.address, "--json", "--seconds", "0.3")
        shown = json.loads(printed(*listen))
        assert [row["name"] for row in shown["standings"]] == ["Ana", "Ben"]
        assert shown["tables"][0]["view"]["winners"] == ["Ana"]
        broker.kill()
        with pytest.raises(DeviceFault, match="No MQTT broker listens"):
            run(*listen)


def test_a_record_imported_at_the_club_counts_until_its_table_reports_it(
    home, tmp_path
):
    (tmp_path / "record").write_text(RECORD)
    run("import", tmp_path / "record")
    assert wins() == {"Ana": (1, 1), "Ben": (1, 0)}
    with (
        Mosquitto(tmp_path / "broker") as broker,
        listening(home, broker.address) as club,
        club_table(tmp_path / "card", broker.address, "1") as table,
    ):
        table.game("3/9").game("0/1", players=["Cho", "Dev"])
        club.counts(Ana=(1, 1), Ben=(1, 0), Cho=(1, 1), Dev=(1, 0))
        table.resume(1).play("undo totals=9/3")
        club.counts(Ana=(1, 0), Ben=(1, 1), Cho=(1, 1), Dev=(1, 0))


def test_the_demo_plays_a_club_and_stores_nothing(home, address):
    demo = ("demo", "club", "--tables", "2", "--pace", "0", "--web", f"{HOST}:0")
    with process(*demo) as (running, board):
        wait_for(lambda: board()["standings"])
        wait_for(lambda: [each["online"] for each in board()["tables"]] == [True, True])
        running.terminate()
        assert running.wait(15) == 0
    assert not home.exists()


def test_the_club_ends_when_its_terminal_is_closed(address):
    command = [sys.executable, "-m", "companion", "club", "--listen", str(address)]
    # The keyboard stays, so that it is sure to draw again once nobody can see it.
    (screen, drawn_on), (keyboard, read_from) = os.openpty(), os.openpty()
    with subprocess.Popen(command, stdin=read_from, stderr=drawn_on) as club:
        try:
            drawn = b""
            while b"Club night" not in drawn:
                assert select.select([screen], [], [], 30)[0]
                drawn += os.read(screen, 65536)
            os.close(screen)
            for _ in range(30):
                os.write(keyboard, b"n")
                time.sleep(0.03)
            club.send_signal(signal.SIGHUP)
            club.wait(15)
        finally:
            club.kill()
            for end in (drawn_on, keyboard, read_from):
                os.close(end)
    assert not is_open(address)
