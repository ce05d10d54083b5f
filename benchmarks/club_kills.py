"""Fifty real tables play while they, the broker and the club are killed at random."""

import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

from benchmarks.club_parts import ClubProcess
from benchmarks.figures import Figure
from companion.demo.club import REGULARS
from companion.engine.timeline import Timeline
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from companion.storage.store import open_store
from tests.support.club import records_in_journals
from tests.support.mosquitto import Mosquitto
from tests.support.process import Running
from tests.support.records import move
from tests.support.script import next_word
from tests.support.waiting import wait_for

TABLES, SECONDS = 50, 240
PACE = 0.3
LONGEST_LIFE, MEAN_REST = 180, 60
#: Or the tables would spend the night starting, and not playing.
STARTING_AT_ONCE = 3
#: The chances that a table's next life goes to an old game, and has a new name.
GOES_BACK, RENAMED = 0.3, 0.05


class Night:
    def __init__(self, folder: Path, broker: Mosquitto, tables: int) -> None:
        self.broker = broker
        self.club_home = folder / "club"
        self.names = {folder / f"table {n}": str(n) for n in range(tables)}
        self.has_begun = threading.Event()
        self.over = threading.Event()
        #: The tables that take inputs now.
        self.playing: set[Path] = set()
        self._starting = threading.Semaphore(STARTING_AT_ONCE)
        self._happened: list[str] = []

    def happened(self) -> Counter[str]:
        return Counter(self._happened)

    def start_table(self, home: Path, *command: str) -> Running:
        club = ["--club", str(self.broker.address), "--table", self.names[home]]
        with self._starting:
            table = Running(home, *command, "--headless", *club)
            try:
                table.next()
            except BaseException:
                table.kill()
                raise
        return table

    def upset_the_broker(self, luck: Random) -> None:
        """It persists nothing, so each kill loses all that it retained."""
        while not self.over.wait(luck.uniform(2, 10)):
            if luck.random() < 0.25:
                with self.broker.stalled():
                    self.over.wait(luck.uniform(1, 12))
                self._happened.append("stalls")
            else:
                self.broker.kill()
                self.over.wait(luck.uniform(0, 4))
                self.broker.start()
                self._happened.append("broker")

    def upset_the_club(self, luck: Random) -> None:
        while not self.over.wait(luck.uniform(0, 5)):
            with ClubProcess(self.club_home, self.broker.address) as club:
                club.board()
                self.over.wait(luck.uniform(0, 10))
            self._happened.append("club")

    def play(self, home: Path, luck: Random) -> None:
        while not self.over.is_set():
            if luck.random() < RENAMED:
                self.names[home] += "b"
                self._happened.append("renamed")
            self._one_life(home, luck)
            self.playing.remove(home)
            self._happened.append("tables")

    def _one_life(self, home: Path, luck: Random) -> None:
        timeline, command = _next_game(home, luck)
        with self.start_table(home, "play", *command) as table:
            self.playing.add(home)
            self.has_begun.wait()
            words = []
            if timeline.match.finished:
                words = ["undo"] * min(len(timeline.history.steps), luck.randint(1, 8))
                self._happened.append("reopened")
            dies_at = time.monotonic() + luck.uniform(0, LONGEST_LIFE)
            while time.monotonic() < dies_at and not self.over.wait(PACE):
                if not words and timeline.match.finished:
                    rest = luck.expovariate(1 / MEAN_REST)
                    self.over.wait(min(rest, dies_at - time.monotonic()))
                    return
                word = words.pop() if words else next_word(timeline.view(), luck)
                timeline = timeline.apply(move(word))
                table.ask(word)


def _next_game(home: Path, luck: Random) -> tuple[Timeline, list[str]]:
    with open_store(home) as store:
        stored = store.journal.summaries()
        if stored and luck.random() < GOES_BACK:
            game = store.journal.load(luck.choice(stored).id)
            return game.timeline, ["--resume", str(game.id)]
    name, players = luck.choice(list(GAMES)), luck.sample(REGULARS, 3)
    timeline = Timeline.start(make_setup(name, players, {"rounds": "1"}))
    return timeline, [name, "--players", ",".join(players), "--option", "rounds=1"]


def measure(share: float) -> list[Figure]:
    tables = max(3, round(TABLES * share))
    with (
        tempfile.TemporaryDirectory() as scratch,
        Mosquitto(Path(scratch, "broker")) as broker,
    ):
        night = Night(Path(scratch), broker, tables)
        running = _play_the_night(night, max(30, SECONDS * share))
        truth = records_in_journals(night.names)
        with ExitStack() as stack:
            club = stack.enter_context(ClubProcess(night.club_home, broker.address))
            for home in night.names:
                stack.enter_context(night.start_table(home, "kiosk"))
            club.wrong_records(truth, online=tables)
            time.sleep(5)  # whatever is still under way must not spoil it again
            wrong = club.wrong_records(truth, online=tables)
    games = sum(games for games, _wins, _place in truth.values()) // 3
    upsets = (
        "{tables} kills of tables, {broker} of the broker, {club} of the club; "
        "{stalls} stalls, {reopened} games reopened, {renamed} tables renamed"
    ).format_map(night.happened())
    return [
        Figure(
            f"A club of {tables} tables, killed at random",
            f"{wrong} of {len(truth)} standings differ from the journals, "
            f"after {games} finished games. {upsets}; "
            f"{running:.0f} tables were up on average",
            "none differ",
            games > 0 and not wrong,
        )
    ]


def _play_the_night(night: Night, seconds: float) -> float:
    """Gives how many tables were up, on average."""
    up = []
    with ThreadPoolExecutor(len(night.names) + 2) as pool:
        jobs = [
            pool.submit(night.upset_the_broker, Random("broker")),
            pool.submit(night.upset_the_club, Random("club")),
            *(pool.submit(night.play, home, Random(home.name)) for home in night.names),
        ]
        try:
            wait_for(lambda: len(night.playing) == len(night.names), seconds=600)
            night.has_begun.set()
            for _ in range(round(seconds)):
                time.sleep(1)
                up.append(len(night.playing))
        finally:
            night.has_begun.set()
            night.over.set()
        for job in jobs:
            job.result()
    return sum(up) / len(up)
