"""The measured side of `screen`: a real table and dashboard on a terminal."""

import json
import os
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path
from random import Random
from unittest import mock

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.formats.settings import Settings
from companion.games.setup import make_setup
from companion.menus.commands import Start
from companion.outputs.dashboard.app import Dashboard
from companion.scene.scene import Scene
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.runner import Runner
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import Happening, ReaderEvent
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.script import script

SETUP = make_setup("6nimmt", ["Ana", "Ben", "Cho", "Dev", "Eli", "Fay"])
#: Seconds in which the last tap's frames are surely painted.
SETTLING = 1
UIDS = {tag.word: tag.uid for tag in TAGS if tag.deck != "inchiki"}
painted = threading.Event()


class Frames:
    """Counts what the dashboard hands to the terminal."""

    count = 0
    answered: Scene | None = None

    @classmethod
    def note(cls, dashboard: Dashboard) -> None:
        """A later picture of a staged moment answers no tap."""
        cls.count += 1
        if dashboard.scene is not cls.answered:
            cls.answered = dashboard.scene
            painted.set()


class TimedRc522(Rc522):
    first_heard: dict[str, float] = {}  # noqa: RUF012 (there is only one)

    def listen(self) -> Collection[str]:
        uids = super().listen()
        for uid in uids:
            self.first_heard.setdefault(uid, time.perf_counter())
        return uids


def _words() -> Iterator[str]:
    for seed in count():
        yield from script(SETUP, seed)[0]
        yield "rematch"


def _megabytes() -> float:
    return (
        int(Path("/proc/self/statm").read_text().split()[1])
        * os.sysconf("SC_PAGE_SIZE")
        / 1e6
    )


def _await_paint() -> float:
    if not painted.wait(5):
        raise TimeoutError("a tap was never painted")
    return time.perf_counter()


def _repaints_in(seconds: int) -> int:
    time.sleep(SETTLING)
    before = Frames.count
    time.sleep(seconds)
    return Frames.count - before


def _obey(runner: Runner, chip: SimulatedRc522, orders: socket.socket) -> None:
    """Each order is `delays N` or `memory N`, for N taps, or `idle N` seconds."""
    words, luck, lifted = _words(), Random(1), dict[str, float]()
    try:
        _await_paint()
        link = runner.phones and runner.phones.pairing_link()
        orders.sendall(json.dumps(link).encode() + b"\n")
        for order in orders.makefile():
            kind, taps = order.split()
            results: list[object] = []
            if kind == "idle":
                results, taps = [_repaints_in(int(taps))], "0"
            for _ in range(int(taps)):
                uid = UIDS[next(words)]
                if kind == "memory":
                    painted.clear()
                    runner.inbox.hear(
                        ReaderEvent(Happening.ARRIVED, "rc522", time.time(), uid)
                    )
                    _await_paint()
                    results.append(_megabytes())
                    continue
                time.sleep(
                    max(
                        luck.uniform(0.12, 0.16),
                        lifted.get(uid, 0) + 0.35 - time.perf_counter(),
                    )
                )
                painted.clear()
                TimedRc522.first_heard.clear()
                placed = time.perf_counter()
                chip.place(uid)
                shown = _await_paint()
                chip.lift(uid)
                lifted[uid] = shown
                results.append((shown - placed, shown - TimedRc522.first_heard[uid]))
            orders.sendall(json.dumps(results).encode() + b"\n")
    finally:
        runner.stop()


def main(orders: int, web: str) -> None:
    chip = SimulatedRc522()
    config = RunConfig(
        [TimedRc522(opener=chip.open)], Settings(web=web or None, remote=bool(web))
    )
    # Textual calls this hook once it has handed a frame to the terminal.
    hook = mock.patch.object(
        Dashboard, "post_display_hook", lambda app: Frames.note(app)
    )
    with (
        tempfile.TemporaryDirectory() as home,
        open_store(Path(home), "play") as store,
        hook,
    ):
        enrol_demo_decks(store.tags)
        runner = Runner(store, config)
        threading.Thread(
            target=_obey,
            args=(runner, chip, socket.socket(fileno=orders)),
            daemon=True,
        ).start()
        runner.run(Start(SETUP))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
