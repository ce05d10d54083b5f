"""What is checked in each ARM root. Each check starts where the one before ended."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.released.make_views import SCRIPTS
from tests.support.released import PROJECT, RELEASES, released_checkout

INSTALLER_OPTIONS = ("--kiosk", "--club", "--language", "en")
VENV, DATA = "/opt/companion/venv", "/var/lib/companion"
DEMO = ("--headless", "--pace", "0", "--seed", "1")
#: By their names in `SCRIPTS`. The releases store them as games 1 and 2.
STORED = ("together", "inchiki-few-cards")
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
            self.a_game_of_6nimmt_is_as_on_x86,
            self.a_game_of_inchiki_is_as_on_x86,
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
        assert "FAULT SPI: It is off." in self.on_arm(DATA, "doctor", status=1)

    def a_game_of_6nimmt_is_as_on_x86(self):
        self.compare_demo("6nimmt")

    def a_game_of_inchiki_is_as_on_x86(self):
        self.compare_demo("inchiki")

    def the_releases_games_open_as_on_x86(self):
        for release in RELEASES:
            with tempfile.TemporaryDirectory() as folder:
                here = Path(folder, "home")
                shutil.copytree(stored_by(release).name, here)
                self.compare_stored_games(here, self.copy_in(here))

    def compare_demo(self, game):
        arguments = ("demo", game, *DEMO)
        expected = views_in(on_x86(None, *arguments))
        assert expected[-1]["finished"]
        assert_same(views_in(self.on_arm(DATA, *arguments)), expected)

    def compare_stored_games(self, here, there):
        commands = [
            *(("play", "--resume", game, "--headless") for game in ("1", "2")),
            ("history", "--json"),
        ]
        for arguments in commands:
            expected = views_in(on_x86(here, *arguments))
            assert "unplayable" not in json.dumps(expected)
            assert_same(views_in(self.on_arm(there, *arguments)), expected)

    def copy_in(self, home):
        there = f"{DATA}/stored"
        copy = self.root.path / there.lstrip("/")
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(home, copy)
        self.root.run("chown", "-R", "companion:", there)
        return there

    def on_arm(self, home, *arguments, status=0):
        command = ("env", f"COMPANION_HOME={home}", f"{VENV}/bin/companion", *arguments)
        return self.root.run(*command, user="companion:companion", status=status)


@cache
def stored_by(release):
    """A data directory, with a game of each kind that the release's own code stored."""
    home = tempfile.TemporaryDirectory()
    with released_checkout(release) as checkout:
        for script in (SCRIPTS[name] for name in STORED):
            words = script["words"].split(",")
            unfinished = "\n".join(words[: len(words) // 2])
            playing = ("play", *script["play"], "--headless")
            on_x86(home.name, *playing, code=checkout, typed=unfinished)
    return home


def on_x86(home, *arguments, code=PROJECT, typed=""):
    with tempfile.TemporaryDirectory() as empty:
        return subprocess.run(
            [sys.executable, "-m", "companion", *arguments],
            input=typed,
            stdout=subprocess.PIPE,
            cwd=code,
            env=os.environ
            | {"COMPANION_HOME": str(home or empty), "PYTHONPATH": str(code)}
            | {"LC_ALL": "C.UTF-8"},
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
