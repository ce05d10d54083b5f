"""Asks each released commit what it prints and stores, and keeps the answers here.

python -m tests.released.make_views
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.support.released import RELEASES, released_checkout

HERE = Path(__file__).parent
SCRIPTS = json.loads((HERE / "scripts.json").read_text("utf-8"))
#: The first release did not know their words.
CAREFUL_SCRIPTS = json.loads((HERE / "careful-scripts.json").read_text("utf-8"))
#: A stored game is walked back so far, and forward again.
UNDOS = 40


def printed_by(release):
    return HERE / f"{release[:7]}.json.gz"


def stored_by(release):
    return HERE / f"{release[:7]}.db.gz"


def played(companion, script):
    words = script["words"].replace(",", "\n")
    return _views(companion("play", *script["play"], "--headless", typed=words))


def walked(companion, game):
    words = "undo\n" * UNDOS + "redo\n" * UNDOS
    return _views(companion("play", "--resume", game, "--headless", typed=words))


def replayed(companion, record):
    return _views(companion("replay", "-", "--json", typed=record))


def history(companion):
    return _views(companion("history", "--json"))


def _views(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def _python(checkout, home, *arguments, typed=""):
    place = {"COMPANION_HOME": home, "PYTHONPATH": str(checkout), "LANGUAGE": "en"}
    return subprocess.run(
        [sys.executable, *map(str, arguments)],
        input=typed,
        cwd=checkout,
        env=os.environ | place,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=True,
    )


def _ask(release):
    is_first = release == RELEASES[0]
    scripts = SCRIPTS if is_first else SCRIPTS | CAREFUL_SCRIPTS
    with released_checkout(release) as checkout, tempfile.TemporaryDirectory() as home:
        companion = partial(_python, checkout, home, "-m", "companion")
        views = {name: played(companion, script) for name, script in scripts.items()}
        if not is_first:
            _python(checkout, home, HERE / "staged_games.py")
        _save(stored_by(release), Path(home, "companion.db").read_bytes())
        listed = history(companion)
        records = {
            game["id"]: companion("export", game["id"]).stdout for game in listed
        }
        games = {
            game: {
                "record": record,
                "replayed": replayed(companion, record),
                "walked": walked(companion, game),
            }
            for game, record in records.items()
        }
    printed = {"scripts": views, "history": listed, "games": games}
    _save(printed_by(release), json.dumps(printed).encode())


def _save(path, content):
    path.write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    for release in RELEASES:
        _ask(release)
