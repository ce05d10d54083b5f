"""`doctor` on a Pi that is made of files, and the report that it saves."""

import os
import traceback

import pytest
from click.testing import CliRunner

from companion.cli.checks import examine
from companion.cli.fault_report import fault_report
from companion.cli.pair import hotspot
from companion.storage.data_directory import table_lock
from companion.table.fault_log import faults_logged
from hardware.readers.specs import plan_for
from tests.support.debian import write_files
from tests.support.pads import PadTable
from tests.support.pcscd import private_folder

A_PI = {
    "proc/device-tree/model": "Raspberry Pi 4 Model B Rev 1.5\0",
    "proc/cmdline": "video=DSI-1:800x480,rotate=180",
    "boot/firmware/cmdline.txt": "console=tty1 video=DSI-1:800x480,rotate=180",
    "boot/firmware/config.txt": "dtoverlay=vc4-kms-dsi-7inch,invx,invy",
    "sys/class/drm/card1-DSI-1/status": "connected",
    "sys/class/drm/card1-DSI-1/modes": "800x480",
    "sys/module/pn533_usb/refcnt": "0",
}
JOURNAL = """\
2026-03-04T05:06:07+0100 kitchen companion[7]: The pad of Zelda: lost.
2026-03-04T05:06:08+0100 kitchen companion[7]: KeyError: '04A1B2C3D4E580'
2026-03-04T05:06:09+0100 kitchen systemd[1]: companion-kiosk.service: Watchdog timeout
"""


def test_a_pis_known_traps_are_found_each_with_its_remedy(home, tmp_path):
    private_folder()  # where no pcscd listens
    write_files(tmp_path, A_PI)
    readers = ["rc522", "rc522:0.1", "pcsc:none such"]

    def said():
        findings = examine(home, readers, tmp_path, seconds=0.1)
        return " ".join(f"{each.text} {each.remedy}" for each in findings)

    remedies = ("do_wifi_country", "Take swapxy", "the diodes", "modprobe -r pn533_usb")
    at_first = said()
    assert [remedy for remedy in remedies if remedy not in at_first] == []
    assert "by 180 degrees by the Pi's hardware" in at_first
    mended = {
        "boot/firmware/cmdline.txt": "cfg80211.ieee80211_regdom=JP",
        "boot/firmware/config.txt": "# invx",
    }
    write_files(tmp_path, mended)
    readers = ["rc522"]
    afterwards = said()
    assert [remedy for remedy in remedies if remedy in afterwards] == []


@pytest.fixture
def journal(tmp_path, monkeypatch):
    write_files(tmp_path, {"bin/journalctl": f"#!/bin/sh\ncat <<'END'\n{JOURNAL}END\n"})
    (tmp_path / "bin/journalctl").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")


@pytest.mark.parametrize(
    "settings",
    ['table = "Zelda"\nclub = "Zelda"\n[mqtt]\npassword = "sesame"', "Zelda = sesame"],
)
def test_a_report_tells_the_faults_and_nothing_private(tmp_path, journal, settings):
    home = tmp_path / "Zelda"
    try:
        plan_for("Zelda holds 104")
    except Exception:
        log = f"2026-03-04 05:06:01,123 Zelda's screen\n{traceback.format_exc()}"
    write_files(
        tmp_path, A_PI | {"Zelda/settings.toml": settings, "Zelda/faults.log": log}
    )
    readers = [f"lines:{home}/port@115200#decimal", "mqtt:Zelda:sesame@pi:1/a", "Zelda"]
    report = fault_report(home, examine(home, readers, tmp_path, 0.1), tmp_path)
    for fact in (
        "Raspberry Pi 4 Model B",
        "textual ",
        "FAULT Reader lines @115200 #decimal: unplugged",
        "2026-03-04 05:06:01 hardware/readers/specs.py:",
        "hardware.faults.DeviceFault",
        "05:06:08 KeyError",
        "Watchdog timeout",
    ):
        assert fact in report
    for secret in ("zelda", "sesame", "04a1b2", "holds 104", "kitchen"):
        assert secret not in report.lower()


def test_the_report_is_saved_although_faults_were_found(companion, tmp_path):
    saving = ("--report", tmp_path / "report.txt")
    companion("doctor", "--reader", f"lines:{tmp_path}/none", *saving, status=1)
    assert "FAULT Reader lines: unplugged" in (tmp_path / "report.txt").read_text()


def test_a_report_tells_of_a_pad_that_was_lost_in_a_game(store):
    with faults_logged(store.home, tell=pytest.fail):
        PadTable(store).unplug("Ben")
    assert "The pad of seat 2 was lost" in fault_report(store.home, [])


def test_a_printed_report_is_all_that_is_printed(companion, tmp_path):
    reader = ("--reader", f"lines:{tmp_path}/Zelda")
    done = companion("doctor", *reader, "--report", "-", status=1)
    assert done.stdout.startswith("System\n")
    assert ("Zelda" in done.stdout, "Zelda" in done.stderr) == (False, True)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("doctor --reader none --report", "companion.db"),
        ("cards", "settings.toml"),
        ("cards", "copies/1.db"),
        ("cards", "club/ledger.db"),
    ],
)
def test_no_saved_file_replaces_what_the_companion_keeps(
    companion, home, command, name
):
    write_files(home, {name: ""})
    refused = companion(*command.split(), home / name, status=1)
    assert "Nothing was saved" in refused.stderr
    assert (home / name).read_bytes() == b""


def test_a_report_names_the_readers_that_a_running_table_holds(tmp_path):
    with table_lock(tmp_path):
        findings = list(examine(tmp_path, ["lines:/dev/Zelda@115200"], tmp_path))
    report = fault_report(tmp_path, findings, tmp_path)
    assert "Reader lines @115200: not tried" in report
    assert "Zelda" not in report


def test_the_hotspot_asks_for_a_country_and_switches_the_radio_on(monkeypatch):
    assert "wifi-sec.pmf disable" in CliRunner().invoke(hotspot).stdout
    assert CliRunner().invoke(hotspot).stdout.endswith("\nnmcli radio wifi on\n")
    monkeypatch.setattr("hardware.board.lacks_wifi_country", lambda: True)
    warned = CliRunner().invoke(hotspot)
    assert "do_wifi_country" in warned.stderr
    assert warned.stdout.startswith("nmcli ")
