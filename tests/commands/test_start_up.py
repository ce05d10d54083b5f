"""A command imports what it needs, and little else, since a Pi is slow to start."""

import re

import click
import pytest

from companion.cli import COMMANDS
from companion.cli import companion as root

RECORD = "game: 6nimmt\nplayers: Ana, Ben\n10 30 50 70 2 31 row2\n"
HEAVY = (
    *("aiohttp", "asyncio", "babel", "gpiozero", "jinja2", "numpy", "paho", "serial"),
    *("sqlite3", "textual", "companion.club", "companion.menus", "companion.table"),
)


def test_a_replay_imports_nothing_heavy(companion, monkeypatch):
    companion("settings")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    done = companion("replay", "-", typed=RECORD)
    imported = set(re.findall(r"(?m)\| +(\S+)$", done.stderr))
    assert "Scores: Ana 3, Ben 0" in done.stdout
    assert "companion.engine.timeline" in imported
    assert imported.intersection(HEAVY) == set()


@pytest.mark.parametrize("command", ["status", "recap", "history"])
def test_a_command_says_the_same_with_only_its_own_imports(companion, table, command):
    """Importing a `texts` module registers its sentences, so one could be missing."""
    table.start("inchiki", words="i1 1 ant cheat totals=-1/-2/3")
    assert companion(command, cold=True).stdout == companion(command).stdout


def test_each_command_is_where_the_list_says():
    context = click.Context(root)
    assert [root.get_command(context, name).name for name in COMMANDS] == [*COMMANDS]
