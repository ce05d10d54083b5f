"""A start that hangs is aborted by systemd, and counted as a fault by the next."""

import os
import signal
import subprocess
import sys
from configparser import ConfigParser
from unittest import mock

import pytest

from companion.kiosk import faults, launcher
from companion.kiosk.faults import GIVEN_UP, Attempt
from tests.support.released import PROJECT
from tests.support.waiting import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is for Linux")

#: The real launcher and session, on a console with no display, around a stuck table.
LAUNCHER = """
import sys
from unittest import mock
from companion.kiosk import launcher
launcher.find_console = mock.Mock
launcher.find_display = lambda: None
launcher.DISPLAY_APPEARS_WITHIN = launcher.STACKS_WRITTEN_WITHIN = 0
launcher.SESSION = (sys.executable, "-c", sys.argv[1])
launcher.main()
"""
STUCK_TABLE = """
import pathlib, runpy, sys, time, types
def stuck_on_its_reader():
    pathlib.Path("stuck").touch()
    time.sleep(60)
sys.modules["companion.cli"] = types.SimpleNamespace(main=stuck_on_its_reader)
runpy.run_module("companion.kiosk.{module}", run_name="__main__")
"""


def starts_before_giving_up(runtime, lives):
    """Each start hangs, and is followed by the next after so many seconds."""
    now = 0
    for starts, seconds in enumerate(lives):
        if Attempt(runtime, lambda now=now: now).begin():
            return starts
        now += seconds
    return None


@pytest.mark.parametrize("seconds", [35, 195], ids=["watchdog", "never ready"])
def test_five_hangs_in_a_row_end_the_restarts(tmp_path, capsys, seconds):
    assert starts_before_giving_up(tmp_path, [seconds] * 9) == 5
    journal = capsys.readouterr().err
    assert journal.count(f"hung, or was killed, less than {seconds} seconds") == 5
    assert journal.count("Giving up") == 1


def test_hangs_now_and_then_never_do(tmp_path):
    assert starts_before_giving_up(tmp_path, [35, 35, 35, 3600] * 3) is None


def test_an_orderly_end_is_no_hang(tmp_path, capsys):
    for _ in range(9):
        attempt = Attempt(tmp_path)
        assert (attempt.begin(), attempt.conclude("")) == ("", 0)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    "program",
    [
        [LAUNCHER, STUCK_TABLE.format(module="session")],
        [STUCK_TABLE.format(module="unattended")],
    ],
    ids=["kiosk", "headless"],
)
def test_the_journal_says_where_it_hung(tmp_path, program):
    (tmp_path / "faults").write_text("xxxx")
    command = [sys.executable, "-c", *program]
    unit = {"RUNTIME_DIRECTORY": str(tmp_path), "PYTHONPATH": str(PROJECT)}
    options = {"env": os.environ | unit, "cwd": tmp_path, "text": True}
    with subprocess.Popen(command, **options) as hung:
        try:
            wait_for((tmp_path / "stuck").exists)
        finally:
            hung.send_signal(signal.SIGABRT)
    wait_for(lambda: "stuck_on" in (tmp_path / faults.STACKS).read_text())
    command = [sys.executable, "-m", "companion.kiosk.unattended"]
    last = subprocess.run(command, capture_output=True, timeout=60, **options)
    assert last.returncode == GIVEN_UP
    assert "in stuck_on_its_reader" in last.stderr


def test_a_kiosk_that_gives_up_says_so_above_the_login(tmp_path, monkeypatch):
    monkeypatch.setattr(faults, "ABOVE_THE_LOGIN", tmp_path / "issue")
    for _ in range(5):
        Attempt(tmp_path).begin()
    assert launcher.Launcher(mock.Mock(), tmp_path).run() == GIVEN_UP
    assert "The companion hung" in (tmp_path / "issue").read_text()


@pytest.mark.parametrize("name", ["kiosk", "headless", "club"])
def test_the_units_abort_a_hung_start_before_it_could_count_as_in_order(name):
    unit = ConfigParser(strict=False, interpolation=None)
    unit.read(PROJECT / f"systemd/companion-{name}.service")
    service = unit["Service"]
    assert service["TimeoutStartFailureMode"] == "abort"
    waits = ("WatchdogSec", "TimeoutStopSec", "RestartSec")
    longest = service.getint("TimeoutStartSec", 90) + sum(map(service.getint, waits))
    assert longest < faults.IN_ORDER_AFTER
