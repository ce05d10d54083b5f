"""From a tap to the painted screen, with and without phones watching, and the memory that it takes."""

import json
import os
import selectors
import socket
import subprocess
import sys
import termios
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from urllib.parse import urlsplit

from benchmarks.figures import Figure
from benchmarks.reader import profile

TAPS, MEMORY_TAPS, VIEWERS, TURNS = 400, 10_000, 50, 5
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


@contextmanager
def _viewers(url: str, least_events: int) -> Iterator[None]:
    address, done, events = urlsplit(url), threading.Event(), [0] * VIEWERS
    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for number in range(VIEWERS):
            phone = stack.enter_context(
                socket.create_connection((address.hostname, address.port or 80), 5)
            )
            phone.sendall(b"GET /api/events HTTP/1.1\r\nHost: table\r\n\r\n")
            selector.register(phone, selectors.EVENT_READ, (number, phone))

        def watch() -> None:
            while not done.is_set():
                for key, _ in selector.select(0.1):
                    events[key.data[0]] += key.data[1].recv(65536).count(b"data: ")

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join(5)
    if min(events) < least_events:
        raise RuntimeError(f"a viewer got only {min(events)} of {least_events} views")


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


def _phones(share: float) -> Figure:
    alone, watched, taps = [], [], max(5, round(TAPS * share / TURNS))
    with measured_table((100, 30), web="127.0.0.1:0") as (order, url):
        for _ in range(TURNS):
            alone += [from_tap for from_tap, _ in order("delays", taps)]
            with _viewers(url, taps):
                watched += [from_tap for from_tap, _ in order("delays", taps)]
    ratio = median(watched) / median(alone)
    result = f"{1000 * median(watched):.1f} ms against {1000 * median(alone):.1f} ms: {ratio:.2f}"
    return Figure(
        f"Median tap to screen with {VIEWERS} viewers, against none",
        result,
        "at most 1.2",
        ratio <= 1.2,
    )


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
        _phones(share),
        _memory(share),
    ]
