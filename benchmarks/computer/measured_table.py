"""The measured side of `computer-speed`: a dashboard with three strong computers."""

import resource
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from benchmarks.computer.positions import strong_move
from benchmarks.replies import PAINTED_WITHIN, replying
from benchmarks.screen_table import Frames, Player, TimedRc522, painted
from companion.demo.hands import enrol_demo_decks
from companion.engine.levels import Level
from companion.formats.settings import Settings
from companion.games.setup import make_setup
from companion.outputs.dashboard.app import Dashboard
from companion.scene.as_json import view_json
from companion.scene.scene import Scene
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.inbox import Inbox
from companion.table.runner import Runner
from companion.table.thinking import thinking_thread
from hardware.readers.reader import ReaderEvent
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.dealer import Dealer

COMPUTERS = dict.fromkeys(("Robo", "Beep", "Chip"), Level.STRONG)
SETUP = make_setup(
    "6nimmt", ["Ana", "Ben", "Cho", *COMPUTERS], {"rounds": "1000"}, COMPUTERS, seed=1
)


class People:
    """An output that lets the people play once no computer is due."""

    def __init__(self) -> None:
        self._scene = Scene(None)
        self._changed = threading.Condition()

    def show(self, scene: Scene) -> None:
        with self._changed:
            self._scene = scene
            self._changed.notify_all()

    def await_their_turn(self) -> None:
        with self._changed:
            if not self._changed.wait_for(self._is_their_turn, PAINTED_WITHIN):
                raise TimeoutError("a computer never moved")
        # Or the picture of its move would be taken for the answer to the next tap.
        painted.clear()
        while Frames.answered is not self._scene:
            if not painted.wait(PAINTED_WITHIN):
                raise TimeoutError("a computer's move was never painted")
            painted.clear()

    def words(self) -> Iterator[str]:
        dealer = Dealer("6nimmt")
        while self._scene.view:
            yield dealer.next_tag(view_json(self._scene.view)).word

    def _is_their_turn(self) -> bool:
        return self._scene.view is not None and not self._scene.view.thinking


@contextmanager
def thinking_all_the_while() -> Iterator[None]:
    """A real thought is over too soon to be met by a tap on purpose."""
    is_over = threading.Event()

    def think() -> None:
        while not is_over.is_set():
            strong_move()

    with thinking_thread() as thread:
        thread.submit(think)
        try:
            yield
        finally:
            is_over.set()


def _obey(
    runner: Runner, player: Player, people: People, orders: socket.socket
) -> None:
    """The one order is a number of turns. Each has a tap of each kind, and a move."""
    with replying(orders) as reply:
        painted.wait(PAINTED_WITHIN)
        for order in orders.makefile():
            usual, meanwhile, moves = [], [], []
            for _ in range(int(order)):
                people.await_their_turn()
                usual.append(player.tap()[0])
                people.await_their_turn()
                with thinking_all_the_while():
                    meanwhile.append(player.tap()[0])
                people.await_their_turn()
                began = time.perf_counter()
                strong_move()
                moves.append(time.perf_counter() - began)
            kilobytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            reply([usual, meanwhile, moves, kilobytes * 1024 / 1e6])
    runner.stop()


def main(orders: int) -> None:
    chip, people, hear = SimulatedRc522(), People(), Inbox.hear
    player = Player(chip, people.words())

    def overhear(inbox: Inbox, event: ReaderEvent) -> None:
        hear(inbox, event)
        player.notice(event)

    config = RunConfig([TimedRc522(opener=chip.open)], Settings(animations=False))
    with (
        tempfile.TemporaryDirectory() as home,
        open_store(Path(home), "play") as store,
        mock.patch.object(Dashboard, "post_display_hook", lambda app: Frames.note(app)),
        mock.patch.object(Inbox, "hear", overhear),
        mock.patch("companion.table.runner.COMPUTERS_PAUSE", 0),
    ):
        enrol_demo_decks(store.tags)
        runner = Runner(store, config, [people.show])
        threading.Thread(
            target=_obey,
            args=(runner, player, people, socket.socket(fileno=orders)),
            daemon=True,
        ).start()
        runner.run(Start(SETUP))


if __name__ == "__main__":
    main(int(sys.argv[1]))
