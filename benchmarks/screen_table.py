"""The measured side of `screen`: a real table and dashboard on a terminal."""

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

from benchmarks.replies import PAINTED_WITHIN, replying
from companion.demo.hands import TAGS, enrol_demo_decks
from companion.formats.settings import Settings
from companion.games.setup import make_setup
from companion.outputs.dashboard.app import Dashboard
from companion.scene.scene import Scene
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.inbox import Inbox
from companion.table.runner import Runner
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEvent, ReaderEventKind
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
        """A later picture of a staged moment answers no tap, nor does the start."""
        cls.count += 1
        scene = dashboard.scene
        is_ready = {reader.state for reader in scene.readers} == {"ready"}
        if is_ready and scene is not cls.answered:
            cls.answered = scene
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
    if not painted.wait(PAINTED_WITHIN):
        raise TimeoutError("a tap was never painted")
    return time.perf_counter()


def _repaints_in(seconds: int) -> int:
    time.sleep(SETTLING)
    before = Frames.count
    time.sleep(seconds)
    return Frames.count - before


class Player:
    """Taps a scripted game. It waits for the table, never for a guess of its speed."""

    def __init__(self, chip: SimulatedRc522, words: Iterator[str]) -> None:
        self._chip = chip
        self._words, self._luck = words, Random(1)
        #: The tags that the reader has not yet missed.
        self._present: set[str | None] = set()
        self._changed = threading.Condition()

    def notice(self, event: ReaderEvent) -> None:
        if event.event is ReaderEventKind.LEFT:
            with self._changed:
                self._present.discard(event.uid)
                self._changed.notify_all()

    def tap(self) -> tuple[float, float]:
        """Seconds to the paint: from the tap, and from the first read."""
        uid = UIDS[next(self._words)]
        time.sleep(self._luck.uniform(0.12, 0.16))
        with self._changed:
            if not self._changed.wait_for(
                lambda: uid not in self._present, PAINTED_WITHIN
            ):
                raise TimeoutError("a lifted tag was never missed")
            self._present.add(uid)
        painted.clear()
        TimedRc522.first_heard.clear()
        placed = time.perf_counter()
        self._chip.place(uid)
        shown = _await_paint()
        self._chip.lift(uid)
        return shown - placed, shown - TimedRc522.first_heard[uid]

    def tap_past_the_reader(self, inbox: Inbox) -> float:
        """Megabytes in use afterwards."""
        uid = UIDS[next(self._words)]
        painted.clear()
        inbox.hear(ReaderEvent(ReaderEventKind.ARRIVED, "rc522", time.time(), uid))
        _await_paint()
        return _megabytes()


def _obey(runner: Runner, player: Player, orders: socket.socket) -> None:
    """Each order is `delays N` or `memory N`, for N taps, or `idle N` seconds."""
    with replying(orders) as reply:
        _await_paint()
        reply(runner.phones and runner.phones.pairing_link())
        for order in orders.makefile():
            kind, number = order.split()
            times = range(int(number))
            match kind:
                case "idle":
                    reply([_repaints_in(int(number))])
                case "memory":
                    reply([player.tap_past_the_reader(runner.inbox) for _ in times])
                case _:
                    reply([player.tap() for _ in times])
    runner.stop()


def main(orders: int, web: str) -> None:
    chip = SimulatedRc522()
    player, hear = Player(chip, _words()), Inbox.hear

    def overhear(inbox: Inbox, event: ReaderEvent) -> None:
        hear(inbox, event)
        player.notice(event)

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
        mock.patch.object(Inbox, "hear", overhear),
    ):
        enrol_demo_decks(store.tags)
        runner = Runner(store, config)
        threading.Thread(
            target=_obey,
            args=(runner, player, socket.socket(fileno=orders)),
            daemon=True,
        ).start()
        runner.run(Start(SETUP))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
