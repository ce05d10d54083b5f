"""Kills the companion at random, with a card on its reader, and checks each restart."""

import json
import math
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from companion.games.decks import DECKS, Tag
from companion.games.setup import make_setup
from companion.scene.as_json import view_json
from companion.storage.store import open_store
from hardware.readers.rdm6300 import Rdm6300
from hardware.simulated.serial_devices import SimulatedRdm6300
from tests.support.process import Running
from tests.support.records import state_of
from tests.support.script import script

IN_A_GAME = 20
BURST = 12
TRIES = 5


class TimedModule(SimulatedRdm6300):
    """Notices when this process is held up for so long that its card seems lifted."""

    fell_silent = False
    _stepped_at = math.inf

    def _step(self, received: bytes) -> None:
        now = time.monotonic()
        if now - self._stepped_at + self.REPEATS_EVERY > Rdm6300.settles_in:
            self.fell_silent = True
        self._stepped_at = now
        super()._step(received)


def kill_during_a_game(seed: int, kills: int = IN_A_GAME) -> Counter[str]:
    """A game that goes wrong is tried again only if the simulator was at fault."""
    for tried in range(TRIES):
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder)
            with TimedModule(home / "port") as reader:
                found = _play_and_kill(home, reader, seed, kills)
        found.update(tried_again=tried)
        if not (found["wrong"] and reader.fell_silent):
            break
    return found


def _play_and_kill(
    home: Path, reader: SimulatedRdm6300, seed: int, kills: int
) -> Counter[str]:
    luck, found = Random(seed), Counter[str]()
    game, rounds = ("6nimmt", "6") if seed % 2 else ("inchiki", "12")
    setup = make_setup(game, ["Ana", "Ben", "Cho", "Dev", "Eli"], {"rounds": rounds})
    words, views = script(setup, seed, undos=0.05)
    right = [json.loads(json.dumps(view_json(view))) for view in views]
    uids = [f"AB{at:08X}" for at in range(len(words))]
    with open_store(home, "play") as store:
        store.tags.replace_deck(
            DECKS[game], [Tag(game, *tag) for tag in zip(uids, words, strict=True)]
        )
        store.journal.start(setup)
    resume = ("play", "--resume", "--headless", "--reader", f"rdm6300:{reader.path}")
    confirmed = 0
    for life in range(kills + 1):
        with Running(home, *resume) as table:
            if life < kills and luck.random() < 0.15:
                time.sleep(luck.uniform(0, 0.9))
                found.update(kills=1, starting=1)
                continue
            shown = state_of(table.next())
            # One more may have been stored just before it would have been shown.
            with open_store(home) as store:
                stored = store.journal.load().inputs
            if stored not in (confirmed, confirmed + 1) or shown != right[stored]:
                return found + Counter(wrong=1)
            found.update(
                unconfirmed=stored - confirmed,
                face_down=bool(shown.get("face_down")),
            )
            # Time for the card that lies there to be played again.
            time.sleep(2 * reader.REPEATS_EVERY)
            reader.tags = (uids[stored],)
            seen = [table.next()]
            if life < kills:
                table.send(*words[stored + 1 : stored + BURST])
                time.sleep(luck.uniform(0, 0.012))
                found.update(kills=1)
            seen += table.kill()
            confirmed = stored + len(seen)
            if list(map(state_of, seen)) != right[stored + 1 : confirmed + 1]:
                return found + Counter(wrong=1)
            found.update(mid_burst=life < kills and len(seen) < BURST)
    return found
