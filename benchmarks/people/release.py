"""The same people, at the tables of release af92ad1."""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.figures import Figure
from benchmarks.people.companion import RELEASE_MARK
from tests.support.released import LATEST_RELEASE, released_checkout

DEADLINE = 3 * 60 * 60
MEASURING = """
import pickle, sys
from benchmarks.people.report import measure
sys.stdout.buffer.write(pickle.dumps(list(measure(float(sys.argv[1])))))
"""


def measure(share: float) -> Iterator[Figure]:
    with released_checkout(LATEST_RELEASE) as checkout:
        people = checkout / "benchmarks" / "people"
        shutil.copytree(Path(__file__).parent, people)
        (people / RELEASE_MARK).touch()
        run = subprocess.run(
            [sys.executable, "-c", MEASURING, str(share)],
            cwd=checkout,
            env=os.environ | {"PYTHONPATH": str(checkout)},
            stdout=subprocess.PIPE,
            timeout=DEADLINE,
            check=True,
        )
    for figure in pickle.loads(run.stdout):
        measured = f"At af92ad1, {figure.measure}"
        yield replace(figure, measure=measured, target="none", met=True)
