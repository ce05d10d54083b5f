"""How long a command takes to start, beside the releases."""

import os
import resource
import select
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure
from tests.support.released import PROJECT, RELEASES, released_checkout

STARTS = 21
SLOWEST_REPLAY = 1.3
DEADLINE = 120
RECORD = b"game: 6nimmt\nplayers: Ana, Ben\n10 30 50 70\n2 31 row2\n"
#: The first frame of a new game holds this, in every version.
FIRST_PROMPT = b"start card of row 1"


@dataclass(frozen=True)
class Version:
    """A checkout, with a data directory of its own."""

    code: Path
    home: str

    def start(self, arguments: str, stream: int) -> subprocess.Popen[bytes]:
        env = {"COMPANION_HOME": self.home, "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        return subprocess.Popen(
            [sys.executable, "-m", "companion", *arguments.split()],
            stdin=stream,
            stdout=stream,
            stderr=stream,
            cwd=self.code,
            env=env,
        )

    def run(self, arguments: str, typed: bytes = b"") -> None:
        with self.start(arguments, subprocess.PIPE) as process:
            _, errors = process.communicate(typed, DEADLINE)
        if process.returncode:
            raise RuntimeError(f"{arguments} failed in {self.code}: {errors!r}")


def measure(share: float) -> list[Figure]:
    starts = max(3, round(STARTS * share))
    with ExitStack() as stack:
        releases = [stack.enter_context(released_checkout(each)) for each in RELEASES]
        versions = [
            Version(code, stack.enter_context(tempfile.TemporaryDirectory()))
            for code in (PROJECT, *releases)
        ]
        for version in versions:
            version.run("settings")  # as on a table that has been set up
        figures = []
        for command in ("replay -", "replay - --json"):
            now, first, _ = _in_turns(partial(_replay, command), versions, starts)
            figures.append(
                Figure(
                    f"Processor time of a short `{command}`",
                    f"{now:.2f} s against {first:.2f} s: {now / first:.2f}",
                    f"at most {SLOWEST_REPLAY} of the first release",
                    now <= SLOWEST_REPLAY * first,
                )
            )
        now, first, second = _in_turns(_first_frame, versions, starts)
    frame = Figure(
        "Processor time from `play` to the first frame",
        f"{now:.2f} s against {second:.2f} s: {now / second:.2f}; "
        f"the first release, {first:.2f} s",
        "at most that of the second release",
        now <= second,
    )
    return [*figures, frame]


def _in_turns(
    seconds_of: Callable[[Version], float], versions: Sequence[Version], starts: int
) -> list[float]:
    """Each version's median. The first round only compiles, and does not count."""
    rounds = [[seconds_of(version) for version in versions] for _ in range(starts + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def _replay(command: str, version: Version) -> float:
    before = _seconds_of_ended_children()
    version.run(command, RECORD)
    return _seconds_of_ended_children() - before


def _first_frame(version: Version) -> float:
    near, far = os.openpty()
    termios.tcsetwinsize(far, (30, 100))
    before, deadline = _seconds_of_ended_children(), time.monotonic() + DEADLINE
    drawn = b""
    with version.start("play 6nimmt --players Ana,Ben", far) as process:
        try:
            while FIRST_PROMPT not in drawn:
                left = max(0, deadline - time.monotonic())
                if not select.select([near], [], [], left)[0]:
                    raise RuntimeError(f"No frame came, but: {drawn[-2000:]!r}")
                drawn += os.read(near, 65536)
        finally:
            process.kill()
            os.close(near)
            os.close(far)
    return _seconds_of_ended_children() - before


def _seconds_of_ended_children() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
