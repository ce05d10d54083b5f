"""What is checked in each ARM root. Each check starts where the one before ended."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.released.make_views import stored_by
from tests.support.released import PROJECT, RELEASES

INSTALLER_OPTIONS = ("--kiosk", "--club", "--language", "en")
VENV, DATA = "/opt/companion/venv", "/var/lib/companion"
SERVICE_USER = "companion:companion"
PLAYING = "tests/arm/play.py"
#: The first lists every stored game. The second brings the file to today's format.
OPENING = (("history", "--json"), ("play", "--resume", "--headless"))
#: Each of these holds machine code, or comes from apt.
LIBRARIES = "aiohttp, charset_normalizer, evdev, markupsafe, numpy, smartcard, spidev"


class FirstDay:
    """From the installer to whole games, in one root."""

    def __init__(self, root):
        self.root = root

    def checks(self):
        return [
            self.it_is_arm_and_has_no_compiler,
            self.the_installer_succeeds,
            self.the_libraries_load,
            self.doctor_says_that_spi_is_off,
            self.a_game_of_each_with_a_computer_is_as_on_x86,
            self.the_releases_games_open_as_on_x86,
        ]

    def it_is_arm_and_has_no_compiler(self):
        assert self.root.run("uname", "-m").strip() == self.root.processor.machine
        programs = {path.name for path in (self.root.path / "usr/bin").iterdir()}
        assert not programs & {"cc", "gcc", "clang", "rustc", "as"}

    def the_installer_succeeds(self):
        said = self.root.run("/supplies/project/systemd/install.sh", *INSTALLER_OPTIONS)
        assert "Installed companion-kiosk.service" in said
        assert "Going on without" not in said

    def the_libraries_load(self):
        self.root.run(f"{VENV}/bin/python", "-c", f"import {LIBRARIES}")

    def doctor_says_that_spi_is_off(self):
        assert "FAULT SPI: It is off." in self.companion(DATA, "doctor", status=1)

    def a_game_of_each_with_a_computer_is_as_on_x86(self):
        expected = played_on_x86()
        ended = [view for view in expected if view["finished"] and view["computers"]]
        assert {view["game"] for view in ended} == {"6nimmt", "inchiki"}
        script = (f"{VENV}/bin/python", "-I", f"/supplies/project/{PLAYING}")
        assert_same(views_in(self.root.run(*script, user=SERVICE_USER)), expected)

    def the_releases_games_open_as_on_x86(self):
        home = f"{DATA}/stored"
        for release in RELEASES:
            put_stored_games(release, self.root.path / home.lstrip("/"))
            self.root.run("chown", "-R", SERVICE_USER, home)
            for command, expected in opened_on_x86(release).items():
                assert "unplayable" not in json.dumps(expected)
                assert_same(views_in(self.companion(home, *command)), expected)

    def companion(self, home, *arguments, status=0):
        command = ("env", f"COMPANION_HOME={home}", f"{VENV}/bin/companion", *arguments)
        return self.root.run(*command, user=SERVICE_USER, status=status)


def put_stored_games(release, home):
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir()
    stored = gzip.decompress(stored_by(release).read_bytes())
    (home / "companion.db").write_bytes(stored)


@cache
def played_on_x86():
    return views_in(python_on_x86(PLAYING))


@cache
def opened_on_x86(release):
    with tempfile.TemporaryDirectory() as folder:
        put_stored_games(release, home := Path(folder, "home"))
        return {
            command: views_in(python_on_x86("-m", "companion", *command, home=home))
            for command in OPENING
        }


def python_on_x86(*arguments, home=""):
    place = {"COMPANION_HOME": str(home), "PYTHONPATH": str(PROJECT), "LANGUAGE": "en"}
    return subprocess.run(
        [sys.executable, *arguments],
        input="",
        stdout=subprocess.PIPE,
        cwd=PROJECT,
        env=os.environ | place,
        encoding="utf-8",
        timeout=1800,
        check=True,
    ).stdout


def views_in(output):
    def without_clocks(fields):
        return {key: fields[key] for key in fields.keys() - {"id", "time"}}

    return [
        json.loads(line, object_hook=without_clocks) for line in output.splitlines()
    ]


def assert_same(on_arm, expected):
    assert expected, "Nothing was printed."
    for number, (view, wanted) in enumerate(zip(on_arm, expected, strict=False), 1):
        assert view == wanted, f"View {number} differs:\nARM {view}\nx86 {wanted}"
    assert len(on_arm) == len(expected), f"{len(on_arm)} views, not {len(expected)}."
