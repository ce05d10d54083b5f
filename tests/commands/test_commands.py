import csv
import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import termios

import pytest

from companion.cli.checks import examine
from companion.painting.look import CONSOLE_GLYPHS
from companion.storage.store import open_store
from hardware.simulated.pn532 import SimulatedPn532
from hardware.simulated.serial_devices import SimulatedSketch
from tests.support.driver import TableDriver
from tests.support.process import Running
from tests.support.records import without_id
from tests.support.waiting import wait_for

PLAY = ("play", "6nimmt", "--players", "Ana,Ben", "--headless")


def objects(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_headless_play_status_export_and_replay_agree(companion):
    views = objects(
        companion(
            *PLAY, "--option", "turns=in-turn", typed="10\r\n30\n\n50\n50\n70\n2\nRow 2"
        )
    )
    assert ["refused" in view for view in views] == [False] * 4 + [True] + [False] * 3
    assert views[-1]["scores"] == {"Ana": 3, "Ben": 0}
    [status] = objects(companion("status", "--json"))
    record = companion("export").stdout
    [replayed] = objects(companion("replay", "-", "--json", typed=record))
    assert without_id(status) == without_id(replayed) == without_id(views[-1])
    assert "Row 2: 2 (1 bull head)" in companion("status").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("status", 1, "No game is stored"),
        ("play --resume 7 --headless", 1, "no game 7"),
        ("play chess --players A,B", 1, "no game called"),
        ("play inchiki --players A,B", 1, "3 to 8 players"),
        ("play 6nimmt --players A,B --option limit", 1, "KEY=VALUE"),
        (
            "play 6nimmt --players A,B --headless --reader lines:missing",
            1,
            "no serial port",
        ),
        ("play 6nimmt --players A,B", 1, "needs a terminal"),
        ("play 6nimmt", 2, "--players"),
        ("cards .", 1, "is a folder"),
        ("cards no/such/folder.html", 1, "Cannot write"),
        ("replay missing.txt", 1, "Cannot read"),
        ("scan --reader pn532:missing", 1, "no serial port"),
        ("deck enrol inchiki", 1, "needs a reader"),
    ],
)
def test_bad_input_gets_one_message_and_starts_no_game(
    companion, home, arguments, status, message
):
    done = companion(*arguments.split(), status=status)
    assert (message in done.stderr, done.stdout) == (True, "")
    assert status == 2 or len(done.stderr.splitlines()) == 1
    with open_store(home) as store:
        assert store.journal.summaries() == []


def test_a_closed_standard_input_gets_a_message():
    command = f"{shlex.quote(sys.executable)} -m companion replay - <&-"
    done = subprocess.run(command, shell=True, capture_output=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith(b"Standard input is closed.")


def test_a_deck_command_tells_of_a_rescue_in_its_language(companion, home):
    companion(*PLAY, typed="10")
    database = home / "companion.db"
    database.write_bytes(bytes(100) + database.read_bytes()[100:])
    done = companion("deck", "export", "6nimmt", "--language", "de", status=1)
    assert done.stderr.startswith("Die Datenbank ist beschädigt.")


def test_a_deck_is_imported_whole_or_not_at_all_and_the_old_one_is_kept(
    companion, home
):
    deck = "card,uid\n1,04A1B2C3D4E580\n55,6E8AE2B0\nundo,04A1B2FFD4E580\n"
    companion("deck", "import", "6nimmt", "-", typed=deck)
    assert (
        "line 3"
        in companion(
            "deck", "import", "6nimmt", "-", typed="card,uid\n2,AABBCCDD\n3,X", status=1
        ).stderr
    )
    assert companion("deck", "export", "6nimmt").stdout == deck
    companion("deck", "import", "6nimmt", "-", typed="card,uid\n2,AABBCCDD")
    assert (home / "6nimmt-before-1.csv").read_text() == deck


def test_a_new_sticker_of_a_secret_card_is_not_exported_in_mid_round(companion, table):
    table.start("inchiki", words="i1").tap("AABBCCDD").play("confirm").type("ant")
    assert "ant" not in companion("deck", "export", "inchiki").stdout
    table.play("1 1 1 1")
    assert "ant,AABBCCDD,yes" in companion("deck", "export", "inchiki").stdout


def test_enrol_scan_and_play_on_a_serial_reader(companion, home, tmp_path):
    with SimulatedSketch(tmp_path / "port") as sketch:
        reader = ("--reader", f"lines:{sketch.path}")
        with Running(home, "scan", "--json", *reader) as scan:
            assert scan.next().keys() == {"event", "reader", "time"}
            sketch.place("6E8AE2B0")
            assert [
                (event["event"], event["uid"]) for event in (scan.next(), scan.next())
            ] == [
                ("arrived", "6E8AE2B0"),
                ("left", "6E8AE2B0"),
            ]
        with Running(home, "deck", "enrol", "6nimmt", "--headless", *reader) as enrol:
            enrol.next()
            sketch.place("6E8AE2B0")
            assert enrol.next()["menu"]["lines"][0] == "Tap the 2"
        with Running(home, *PLAY, *reader) as table:
            table.next()
            sketch.place("6E8AE2B0")
            assert table.next()["rows"][0] == [1]
            sketch.unplug()
            assert table.ask("20")["rows"][1] == [20]
            table.process.send_signal(signal.SIGTERM)
            assert table.process.wait(20) == 0


def test_history_recap_and_csv(companion, home, tmp_path):
    with open_store(home, "play") as store:
        for totals in ("70/5/5", "3/70/9"):
            TableDriver(store).start(
                "6nimmt", ["=1+1", "Ben", "太郎"], f"totals={totals}"
            )
        TableDriver(store).start("inchiki")
    games = objects(companion("history", "--json"))
    assert [(game["id"], game["winners"]) for game in games] == [
        (3, []),
        (2, ["=1+1"]),
        (1, ["Ben", "太郎"]),
    ]
    listing = companion("history").stdout
    assert re.search(r"Ben +6 nimmt! +2 +1 +37\.5 +5\n", listing)
    assert "R1*" in listing
    text = companion("history", "--csv").stdout
    assert (text[0], list(csv.DictReader(text[1:].splitlines()))[3]["player"]) == (
        "\ufeff",
        "'=1+1",
    )
    assert "won by Ben and 太郎" in companion("recap", 1, "--steps").stdout
    companion("recap", 1, "--html", tmp_path / "recap.html")
    assert "Ben and 太郎 win!" in (tmp_path / "recap.html").read_text("utf-8")
    assert (
        objects(companion("play", "--resume", 1, "--headless", typed="undo"))[-1][
            "finished"
        ]
        is False
    )


def test_the_demo_plays_to_the_end_and_stores_nothing(companion, home):
    assert objects(companion("demo", "inchiki", "--pace", 0, "--seed", 1))[-1][
        "finished"
    ]
    assert not home.exists()


def test_doctor(companion, home, tmp_path):
    with SimulatedPn532(tmp_path / "ttyAMA0") as chip:
        assert (
            "FAULT" not in companion("doctor", "--reader", f"pn532:{chip.path}").stdout
        )
        (tmp_path / "proc").mkdir()
        (tmp_path / "proc/cmdline").write_text(
            f"console={chip.path.resolve().name},115200 quiet"
        )
        (home / "settings.toml").write_text("buzzer = 14")
        companion("deck", "import", "6nimmt", "-", typed="card,uid\n1,AABBCCDD")
        findings = examine(
            home, [f"pn532:{chip.path}", f"lines:{tmp_path}/none"], root=tmp_path
        )
        remedies = " ".join(
            finding.remedy for finding in findings if finding.state == "FAULT"
        )
    for remedy in (
        "do_serial_cons 1",
        "/dev/serial/by-id",
        "a free pin",
        "deck enrol 6nimmt",
    ):
        assert remedy in remedies


def test_doctor_exercises_the_panel(companion, home, tmp_path):
    home.mkdir()
    (home / "settings.toml").write_text(
        "buzzer = 12\n[buttons]\npass = 20\n[lights]\nrow1 = 17"
    )
    with SimulatedSketch(tmp_path / "port") as sketch:
        report = companion(
            "doctor",
            "--reader",
            f"lines:{sketch.path}",
            "--panel",
            "--seconds",
            0.1,
            status=1,
        ).stdout
    assert ("ok    GPIO" in report, "between GPIO20 and ground" in report) == (
        True,
        True,
    )


def test_on_a_real_console_it_draws_plainly_takes_keys_and_stops_cleanly(home):
    near, far = os.openpty()
    termios.tcsetwinsize(far, (30, 100))
    command = [
        sys.executable,
        "-m",
        "companion",
        "play",
        "6nimmt",
        "--players",
        "太郎,Zoë",
    ]
    drawn = bytearray()

    def shows(text):
        while select.select([near], [], [], 0)[0]:
            drawn.extend(os.read(near, 65536))
        return text in drawn

    with subprocess.Popen(
        command, stdin=far, stdout=far, stderr=far, env=os.environ | {"TERM": "linux"}
    ) as process:
        try:
            wait_for(lambda: shows(b"start card of row 1"), 40)
            os.write(near, b"10 30 50 70\r")
            wait_for(lambda: shows(b", tap your card"))
            process.terminate()
            wait_for(lambda: shows(b"\x1b[?1049l") and process.poll() == 0)
        finally:
            process.kill()
            os.close(near)
            os.close(far)
    codes = {
        int(code)
        for codes in re.findall(rb"\x1b\[([\d;]+)m", drawn)
        for code in codes.split(b";")
    }
    assert codes <= {0, 1, 39, 49, *range(30, 38), *range(40, 48)}
    assert {glyph for glyph in drawn.decode() if not glyph.isascii()} <= set(
        CONSOLE_GLYPHS
    )
