"""Plays a game of each on the simulated RC522, and prints every view.

It runs beside the installed program, so it imports nothing from `tests`. It is the
demo on one thread and a simulated clock, where a slow processor changes nothing.
"""

import json
import tempfile
from pathlib import Path
from types import SimpleNamespace

from companion.demo.hands import LIFTED_FOR, DemoHands, enrol_demo_decks
from companion.engine.levels import Level
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from companion.scene.as_json import scene_json
from companion.state.commands import Start
from companion.storage.store import open_store
from companion.table.pace import Pace
from companion.table.router import InputRouter
from companion.table.session import Session
from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.rc522 import SimulatedRc522

SEED, MOST_TAPS, TAP_LASTS = 1, 1000, 0.06
PLAYERS, COMPUTERS = ("Ana", "Ben", "Robo"), {"Robo": Level.NORMAL}
OPTIONS = {"rounds": "1", "careful": "yes"}


class SimulatedTable(DemoHands):
    """The demo's players, whose waiting is the reader's time to listen."""

    def __init__(self, store):
        self.clock = clock = SimulatedClock()
        chip = SimulatedRc522(clock)
        super().__init__(chip, SEED, pace=0)
        process = SimpleNamespace(can_power_off=False, web_url=None, phones=None)
        self.session = Session(store, process, pace=Pace(clock.monotonic))
        self.router = InputRouter(self.session, self.show, self.later)
        reader = Rc522(opener=chip.open, clock=clock)
        self.listener = Listener(reader, self.router.hear, clock=clock.monotonic)

    def later(self, seconds, job):
        self.clock.at(self.clock.monotonic() + seconds, job)

    def show(self, scene):
        super().show(scene)
        if scene.fresh:
            print(json.dumps(scene_json(scene)))

    def play_out(self, game):
        setup = make_setup(game, PLAYERS, OPTIONS, COMPUTERS, SEED)
        self.session.carry_out(Start(setup))
        self.router.show()
        self.listen_for(LIFTED_FOR)
        for _ in range(MOST_TAPS):
            if self._scene.view.finished:
                return
            self._move(self._scene.view)

    def listen_for(self, seconds):
        until = self.clock.monotonic() + seconds
        while self.clock.monotonic() < until:
            self.clock.sleep(self.listener.step())

    def _place(self, chip, uid):
        chip.place(uid)
        self.listen_for(TAP_LASTS)

    def _lift(self, chip, uid):
        chip.lift(uid)
        self._lifted[uid] = self.clock.monotonic()
        self.listen_for(LIFTED_FOR)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, open_store(Path(home), "play") as store:
        enrol_demo_decks(store.tags)
        for name in GAMES:
            SimulatedTable(store).play_out(name)
