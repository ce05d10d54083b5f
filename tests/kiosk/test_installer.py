"""The installer, against a scratch root.

Python is a stand-in here, so that no network is needed. `.ci/run` uses the real one.
"""

import os
import subprocess
import sys
import tomllib

import pytest

from companion.formats.settings import read_settings
from tests.support.released import PROJECT

WANTED = "etc/systemd/system/multi-user.target.wants/companion-{}.service"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It is for Linux")


class Root:
    def __init__(self, folder):
        self.path, self._python = folder / "the root", folder / "python"
        self.data = self.path / "var/lib/companion"
        self.said = ""
        self.path.mkdir()
        self._python.write_text(
            '#!/bin/sh\n[ "$2" != venv ] || install -D "$0" "$4/bin/python"\n'
        )
        self._python.chmod(0o755)

    def install(self, *arguments, status=0):
        """Returns the files that are there afterwards."""
        done = subprocess.run(
            ["bash", PROJECT / "systemd/install.sh", "--root", self.path, *arguments],
            env=os.environ | {"PYTHON": str(self._python)},
            capture_output=True,
            text=True,
            timeout=60,
        )
        self.said = done.stdout + done.stderr
        assert done.returncode == status, self.said
        return {
            str(path.relative_to(self.path))
            for path in self.path.rglob("*")
            if path.is_symlink() or path.is_file()
        }


@pytest.fixture
def root(tmp_path):
    return Root(tmp_path)


def test_a_first_install_is_a_kiosk_with_an_rc522(root):
    assert root.install("--dry-run", "--language", "de", "--club") == set()
    files = root.install()
    assert {WANTED.format("kiosk"), "opt/companion/venv/bin/python"} <= files
    assert WANTED.format("club") not in files
    assert "etc/polkit-1/rules.d/50-companion.rules" in files
    settings = read_settings(root.data)
    assert (settings.readers, settings.language) == (("rc522",), None)
    assert root.data.stat().st_mode & 0o777 == 0o700


def test_an_upgrade_keeps_the_choices_and_removal_keeps_the_data(root):
    first = root.install()
    (root.data / "settings.toml").write_text("voice = true")
    assert root.install() == first
    changed = {WANTED.format(unit) for unit in ("kiosk", "headless", "club")}
    assert root.install("--headless", "--club") == root.install() == first ^ changed
    assert "mosquitto" in root.said
    assert "[club]" in root.said
    for _ in range(2):
        assert root.install("--uninstall") == {"var/lib/companion/settings.toml"}
    assert (root.data / "settings.toml").read_text() == "voice = true"


@pytest.mark.parametrize(
    "before",
    ["", 'language = "de"\nvoice = true\n', "voice = true\n[buttons]\nundo=21"],
)
def test_a_language_is_set_beside_the_other_settings_and_keeps_its_voice(root, before):
    root.data.mkdir(parents=True)
    (root.data / "settings.toml").write_text(before)
    root.install("--language", "ja")
    after = tomllib.loads((root.data / "settings.toml").read_text())
    assert after == tomllib.loads(before) | {"language": "ja"}
    root.install("--dry-run")
    assert "open-jtalk" in root.said


def test_an_unknown_language_changes_nothing(root):
    assert root.install("--language", "fr", status=2) == set()
    assert "en, ja or de" in root.said
