"""The measured side of `pads`: ten players, on one reader or on a pad each."""

import socket
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest import mock

from benchmarks.replies import PAINTED_WITHIN, replying
from companion.demo.hands import enrol_demo_decks
from companion.games.setup import make_setup
from companion.outputs.dashboard.app import Dashboard
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.runner import Runner
from hardware.readers.lines import Lines
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import Heard, Reader
from hardware.simulated.rc522 import SimulatedRc522
from hardware.simulated.serial_devices import SimulatedSketch
from tests.support.driver import NAMES, uid_of
from tests.support.script import script

SETUP = make_setup("6nimmt", NAMES, {"rounds": "8"})
#: Before each measured card, and before a tag is used on one reader again.
PAUSE, AWAY_FOR = 0.3, 2.0

Device = SimulatedRc522 | SimulatedSketch


class Stopwatch:
    """When each tag was first read, and when each scene was first painted."""

    def __init__(self) -> None:
        self.read_at: dict[Heard, float] = {}
        self._painted_at: dict[str, float] = {}
        self._changed = threading.Condition()

    def time_reads(self, reader: Reader) -> Reader:
        listen = reader.listen

        def timed() -> Collection[Heard]:
            heard = listen()
            for each in heard:
                self.read_at.setdefault(each, time.perf_counter())
            return heard

        mock.patch.object(reader, "listen", timed).start()
        return reader

    def note_paint(self, dashboard: Dashboard) -> None:
        with self._changed:
            self._painted_at.setdefault(dashboard.scene.id, time.perf_counter())
            self._changed.notify_all()

    def painted(self, accepted: int) -> float:
        """Waits for the scene that follows this many inputs."""

        def when() -> float:
            times = self._painted_at.items()
            return next((at for key, at in times if key.endswith(f"-{accepted}")), 0)

        with self._changed:
            if not self._changed.wait_for(when, PAINTED_WITHIN):
                raise TimeoutError("a card was never painted")
            return when()


class Players:
    """They play a scripted game. On pads, a card lies until it is turned up."""

    def __init__(self, devices: list[Device], watch: Stopwatch, settles: bool) -> None:
        self._devices, self._watch, self._settles = devices, watch, settles
        self._lying: list[tuple[Device, str]] = []
        self._lifted: dict[tuple[Device, str], float] = {}
        self._accepted = 0

    def delays(self) -> Iterator[float]:
        """One for each trick."""
        words, views = script(SETUP, seed=1)
        luck, has_pads = Random(1), len(self._devices) > 1
        self._watch.painted(0)
        for word, view in zip(words, views, strict=False):
            player, uid = view.prompt.player, uid_of(word)
            is_in_trick = player is not None and not view.prompt.question
            is_last = is_in_trick and player == NAMES[-1]
            seat = NAMES.index(player) if player and has_pads else 0
            if is_last:
                time.sleep(PAUSE + luck.uniform(0, 0.05))
            self._put(self._devices[seat], uid)
            self._accepted += 2 if is_last and has_pads and self._settles else 1
            painted_at = self._watch.painted(self._accepted)
            if is_last or not (has_pads and is_in_trick):
                self._lift_all()
            if is_last:
                yield painted_at - self._watch.read_at[uid]

    def _put(self, device: Device, uid: str) -> None:
        away = time.monotonic() - self._lifted.get((device, uid), 0)
        time.sleep(max(0, AWAY_FOR - away))
        self._watch.read_at.pop(uid, None)
        device.place(uid)
        self._lying.append((device, uid))

    def _lift_all(self) -> None:
        for device, uid in self._lying:
            device.lift(uid)
            self._lifted[device, uid] = time.monotonic()
        self._lying.clear()


def _plug(stack: ExitStack, kind: str, port: Path) -> tuple[Device, Reader]:
    if kind == "rc522":
        chip = SimulatedRc522()
        return chip, Rc522(port.name, opener=chip.open)
    sketch = stack.enter_context(SimulatedSketch(port))
    return sketch, Lines(port.name, str(port))


def _obey(orders: socket.socket, players: Players, runner: Runner) -> None:
    with replying(orders) as reply:
        for _order, delay in zip(orders.makefile(), players.delays(), strict=False):
            reply(delay)
    runner.stop()


def main(orders: socket.socket, kind: str, pads: int) -> None:
    watch = Stopwatch()
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = stack.enter_context(open_store(home, "play"))
        enrol_demo_decks(store.tags)
        # The simulated sketches take time too, so both tables have all ten.
        plugged = [_plug(stack, kind, home / name) for name in NAMES][: pads or 1]
        readers = [watch.time_reads(reader) for _, reader in plugged]
        names = [reader.name for reader in readers[:pads]]
        runner = Runner(store, RunConfig(readers, pads=names))
        devices = [device for device, _ in plugged]
        players = Players(devices, watch, settles=readers[0].senses_lifting)
        # Textual calls this hook once it has handed a frame to the terminal.
        mock.patch.object(
            Dashboard, "post_display_hook", lambda app: watch.note_paint(app)
        ).start()
        threading.Thread(
            target=_obey, args=(orders, players, runner), daemon=True
        ).start()
        runner.run(Start(SETUP))


if __name__ == "__main__":
    main(socket.socket(fileno=int(sys.argv[1])), sys.argv[2], int(sys.argv[3]))
