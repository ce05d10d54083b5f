"""Remakes `views.json.gz` from a checkout of the released commit.

python -m tests.released.make_views /path/to/checkout
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SCRIPTS = json.loads((Path(__file__).parent / "scripts.json").read_text("utf-8"))
VIEWS = Path(__file__).parent / "views.json.gz"


def views_of(script, checkout):
    """What `companion play --headless` prints for the script's words."""
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [sys.executable, "-m", "companion", "play", *script["play"], "--headless"],
            input="\n".join(script["words"].split(",")),
            cwd=checkout,
            env=os.environ | {"COMPANION_HOME": home, "PYTHONPATH": str(checkout)},
            capture_output=True,
            encoding="utf-8",
            timeout=60,
            check=True,
        )
    return [json.loads(line) for line in done.stdout.splitlines()]


if __name__ == "__main__":
    views = {name: views_of(script, sys.argv[1]) for name, script in SCRIPTS.items()}
    VIEWS.write_bytes(gzip.compress(json.dumps(views).encode(), mtime=0))
