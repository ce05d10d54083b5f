"""From a tap to the painted screen, and the memory that it takes."""

import json
import os
import socket
import subprocess
import sys
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.figures import Figure
from benchmarks.reader import profile

TAPS, MEMORY_TAPS = 400, 10_000
#: What the allocator may add after warming up, and still count as flat.
FLAT_WITHIN = 2.0


@contextmanager
def measured_table(
    size: tuple[int, int], web: str = "", checkout: Path | None = None
) -> Iterator[tuple[Callable[[str, int], Any], str]]:
    near, far = os.openpty()
    termios.tcsetwinsize(far, size[::-1])
    ours, theirs = socket.socketpair()
    ours.settimeout(900)
    command = [
        sys.executable,
        "-m",
        "benchmarks.screen_table",
        str(theirs.fileno()),
        web,
    ]
    env = {
        "PATH": os.environ["PATH"],
        "TERM": "xterm-256color",
        "COLORTERM": "truecolor",
        "LANG": "C.UTF-8",
    }
    process = subprocess.Popen(
        command,
        stdin=far,
        stdout=far,
        stderr=far,
        pass_fds=[theirs.fileno()],
        env=env,
        cwd=checkout,
    )
    os.close(far)
    theirs.close()

    def drain() -> None:
        with suppress(OSError):
            while os.read(near, 65536):
                pass

    def order(kind: str, taps: int) -> Any:
        ours.sendall(f"{kind} {taps}\n".encode())
        return json.loads(replies.readline())

    threading.Thread(target=drain, daemon=True).start()
    try:
        with ours, ours.makefile() as replies:
            url = json.loads(replies.readline())
            order("delays", 5)
            yield order, url
    finally:
        process.terminate()
        process.wait(30)
        os.close(near)


def _painting(size: tuple[int, int], share: float) -> Figure:
    with measured_table(size) as (order, _):
        slow = quantiles(
            [
                from_event
                for _, from_event in order("delays", max(20, round(TAPS * share)))
            ],
            n=20,
        )[-1]
    ours, theirs = profile(True, share)[2], profile(False, share)[2]
    result = f"{1000 * slow:.1f} ms: {slow / ours:.2f} of our tag delay, {slow / theirs:.2f} of `mfrc522`'s"
    name = "Event to painted screen at {}×{}, 95th percentile".format(*size)
    return Figure(name, result, "at most 2 of ours", slow <= 2 * ours)


def _memory(share: float) -> Figure:
    taps = max(100, round(MEMORY_TAPS * share))
    with measured_table((100, 30)) as (order, _):
        sizes = order("memory", taps)
    warm, last = sizes[taps // 5], sizes[-1]
    result = f"{max(sizes):.1f} MB at most; {warm:.1f} after {taps // 5:,} taps, {last:.1f} after {taps:,}"
    return Figure(
        "Memory with the dashboard",
        result,
        "under 80 MB, and flat",
        max(sizes) < 80 and last - warm < FLAT_WITHIN,
    )


def measure(share: float) -> list[Figure]:
    return [
        _painting((100, 30), share),
        _painting((240, 67), share),
        _memory(share),
    ]
