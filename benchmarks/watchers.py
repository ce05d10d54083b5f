"""From a tap to the painted screen, with a room full of phones and with none."""

import selectors
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from statistics import median

from benchmarks.figures import Figure
from benchmarks.screen import measured_table
from companion.language.catalogues import available_languages
from tests.support.phones import Phone

WATCHERS, REMOTES = 50, 4
TAPS, TURNS = 400, 5
#: The remotes take turns to press this often. They are stale, so they paint nothing.
PRESS_EVERY = 0.5
STALE = 409


@contextmanager
def _phones(link: str, least_drawings: int) -> Iterator[None]:
    """Each reads the page's own stream, and they speak every language there is."""
    phone, done, drawings = Phone(link), threading.Event(), Counter[int]()
    paths = ["page/events"] * WATCHERS + ["page/remote"] * REMOTES
    languages = islice(cycle(available_languages()), len(paths))
    statuses = set()

    def read() -> None:
        while not done.is_set():
            for key, _ in selector.select(0.1):
                drawings[key.fd] += key.data.read1(1 << 20).count(b"data: ")

    def press() -> None:
        while not done.wait(PRESS_EVERY):
            statuses.add(phone.send("undo", after="stale").status)

    with ExitStack() as stack, selectors.DefaultSelector() as selector:
        for path, language in zip(paths, languages, strict=True):
            headers = {"Accept-Language": language}
            stream = stack.enter_context(phone.open(path, **headers))
            selector.register(stream, selectors.EVENT_READ, stream)
        for work in (read, press):
            thread = threading.Thread(target=work)
            thread.start()
            stack.callback(thread.join, 30)
        stack.callback(done.set)
        yield
        time.sleep(PRESS_EVERY)
    if len(drawings) < len(paths) or min(drawings.values()) < least_drawings:
        raise RuntimeError(f"a phone missed some of {least_drawings} drawings")
    if statuses != {STALE}:
        raise RuntimeError(f"the remotes were answered with {statuses}")


def measure(share: float) -> list[Figure]:
    alone, watched, taps = [], [], max(5, round(TAPS * share / TURNS))
    with measured_table((100, 30), web="127.0.0.1:0") as (order, link):
        for _ in range(TURNS):
            alone += [from_tap for from_tap, _ in order("delays", taps)]
            with _phones(link, taps):
                watched += [from_tap for from_tap, _ in order("delays", taps)]
    slow, fast = 1000 * median(watched), 1000 * median(alone)
    return [
        Figure(
            f"Median tap to screen with {WATCHERS} watchers and {REMOTES} remotes, "
            "against none",
            f"{slow:.1f} ms against {fast:.1f} ms: {slow / fast:.2f}",
            "at most 1.2",
            slow <= 1.2 * fast,
        )
    ]
