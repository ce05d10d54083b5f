import os
import socket
import subprocess
import sys
import tempfile
from unittest import mock

import pytest

from companion.table.service import supervised
from hardware.simulated.serial_devices import SimulatedRdm6300, SimulatedSketch
from tests.support.process import Running
from tests.support.released import PROJECT
from tests.support.waiting import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")


@pytest.fixture
def systemd(monkeypatch):
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line,
    ):
        line.bind(f"{folder}/notify")
        line.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        monkeypatch.setenv("WATCHDOG_USEC", "150000")
        yield lambda: line.recv(100).decode()


def test_the_kiosk_resumes_waits_for_its_reader_and_shuts_down(
    home, companion, systemd, tmp_path
):
    companion(
        "deck",
        "import",
        "controls",
        "-",
        typed="card,uid\nshutdown,AABBCCDD\nrow2,11223344",
    )
    companion("play", "6nimmt", "--players", "A,B", "--headless", typed="10")
    wait_for(lambda: systemd() == "STOPPING=1")
    flag, sketch = tmp_path / "power-off", SimulatedSketch(tmp_path / "port")
    command = ("kiosk", "--headless", "--reader", f"lines:{sketch.path}")
    with Running(home, *command, env={"COMPANION_POWER_OFF": str(flag)}) as table:
        assert table.next()["rows"][0] == [10]
        assert [systemd() for _ in range(3)] == ["READY=1", "WATCHDOG=1", "WATCHDOG=1"]
        with sketch:
            wait_for(lambda: ": ready" in table.told)
            sketch.place("AABBCCDD")
            assert (table.next()["menu"]["lines"][0], flag.exists()) == (
                "Shut down?",
                False,
            )
            sketch.place("11223344")
            wait_for(lambda: systemd() == "STOPPING=1")
            assert (table.process.wait(20), flag.exists()) == (0, True)


def test_a_stuck_part_starves_the_watchdog(systemd):
    asked = []
    with supervised(lambda: bool(asked.append(1))):
        wait_for(lambda: len(asked) > 2)
    assert [systemd(), systemd()] == ["READY=1", "STOPPING=1"]


def test_a_typo_in_the_settings_keeps_the_reader_and_a_lying_control_card_does_nothing(
    home, companion, tmp_path
):
    companion(
        "deck",
        "import",
        "6nimmt",
        "-",
        typed="card,uid\nundo,0A00000001\n20,0A00000002",
    )
    companion("play", "6nimmt", "--players", "A,B", "--headless", typed="10")
    with SimulatedRdm6300(tmp_path / "port") as reader:
        (home / "settings.toml").write_text(f'readers = ["rdm6300:{reader.path}"]\n')
        with Running(home, "kiosk", "--headless") as table:
            table.next()
        (home / "settings.toml").write_text("voice = yes")
        reader.place("0A00000001")
        with Running(home, "kiosk", "--headless") as table:
            table.next()
            with mock.patch.object(reader, "send", wraps=reader.send) as send:
                wait_for(lambda: send.call_count >= 4)
            reader.tags = ("0A00000002",)
            assert table.next()["rows"][:2] == [[10], [20]]


def test_five_faults_in_a_row_are_told_and_end_the_restarts(home, tmp_path):
    home.write_text("a file, where the data directory should be")
    command = [sys.executable, "-m", "companion.kiosk.unattended", "kiosk"]
    (tmp_path / "faults").write_text("xxx")

    def start():
        return subprocess.run(
            [*command, "--headless"],
            env=os.environ | {"RUNTIME_DIRECTORY": str(tmp_path)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
        )

    fourth, fifth = start(), start()
    assert str(home) in fourth.stderr
    assert "Giving up" not in fourth.stderr
    assert "Giving up" in fifth.stderr
    for name in ("kiosk", "headless", "club"):
        unit = (PROJECT / f"systemd/companion-{name}.service").read_text()
        assert f"RestartPreventExitStatus={fifth.returncode}\n" in unit
        assert f"RestartPreventExitStatus={fourth.returncode}\n" not in unit
