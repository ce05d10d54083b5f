"""A checkout of a release, to compare today's code with."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FIRST_RELEASE = "a3b28f295b588f105cd8865bb6eb536e5fa838c6"
LATEST_RELEASE = "af92ad17f49d537da41db726eefd23781faea3a3"
RELEASES = (FIRST_RELEASE, LATEST_RELEASE)
PROJECT = Path(__file__).parents[2]


@contextmanager
def released_checkout(commit: str = FIRST_RELEASE) -> Iterator[Path]:
    """Run its code with this as both the working directory and `PYTHONPATH`."""
    archive = subprocess.run(
        ["git", "archive", commit],
        cwd=PROJECT,
        capture_output=True,
        timeout=60,
        check=True,
    )
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files,
    ):
        files.extractall(folder, filter="data")
        yield Path(folder)
