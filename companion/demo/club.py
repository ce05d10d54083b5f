"""A club of simulated tables. Each has a real journal and a real publisher."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

from companion.club.member.joining import joined
from companion.club.member.membership import Membership
from companion.club.member.publisher import Publisher
from companion.demo.players import next_action
from companion.engine.inputs import Input
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from companion.scene.scene import Scene
from companion.storage.journal import Journal, StoredGame
from companion.storage.store import open_store

REGULARS = (
    *("Ana", "Ben", "Cho", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kai"),
    *("Lena", "Mio", "Noor", "Olga", "Pia", "Ren", "Sören", "Tom", "Uma", "Vik"),
    *("Wen", "Yuki", "Zoe"),
)
SEATS = 4
#: A finished game stays on show for this many turns of the other tables.
_LINGERS = 8
_NEAR_THE_END = 16


class SimulatedTable:
    """Its players play one game after another, of whichever kind they like."""

    def __init__(
        self, journal: Journal, club: Publisher, players: Sequence[str], luck: Random
    ) -> None:
        self._journal = journal
        self._club = club
        self._players = players
        self._luck = luck
        self._lingered = 0
        self._game = journal.latest() or self._start()

    def play(self) -> None:
        """One input."""
        view = self._game.timeline.view()
        if not view.finished:
            move = Input(next_action(view, self._luck))
            self._game = self._journal.append(self._game, move)
        elif self._lingered < _LINGERS:
            self._lingered += 1
        else:
            self._game, self._lingered = self._start(), 0
        timeline = self._game.timeline
        view_id = f"{self._game.id}-{self._game.inputs}"
        self._club.show(Scene(timeline.view(), id=view_id, events=timeline.events))

    def _start(self) -> StoredGame:
        return self._journal.start(_any_setup(self._players, self._luck))


def give_history(home: Path, number: int, games: int, luck: Random) -> None:
    """That many finished games, and one to resume that is close to its end."""
    with open_store(home, "write") as store:
        for game in range(games + 1):
            timelines = [Timeline.start(_any_setup(_players(number), luck))]
            while not (view := timelines[-1].view()).finished:
                timelines.append(timelines[-1].apply(Input(next_action(view, luck))))
            last = timelines[-1] if game else luck.choice(timelines[-_NEAR_THE_END:])
            store.journal.add(last)


@contextmanager
def simulated_tables(
    folder: Path, members: Sequence[Membership], luck: Random, first: int = 0
) -> Iterator[list[SimulatedTable]]:
    """`first` is how many tables have players already."""
    with ExitStack() as stack:
        tables = []
        for number, member in enumerate(members, start=first):
            home = folder / member.table
            store = stack.enter_context(open_store(home, "play"))
            club = stack.enter_context(joined(member, home, lambda _complaint: None))
            tables.append(SimulatedTable(store.journal, club, _players(number), luck))
        yield tables


@contextmanager
def playing(tables: Sequence[SimulatedTable], pace: float) -> Iterator[None]:
    """Each table takes an input every `pace` seconds."""
    stopping = threading.Event()

    def play() -> None:
        while True:
            for table in tables:
                if stopping.wait(max(pace / len(tables), 0.001)):
                    return
                table.play()

    thread = threading.Thread(target=play, name="players", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _regular(number: int) -> str:
    namesakes, index = divmod(number, len(REGULARS))
    return f"{REGULARS[index]} {namesakes + 1}" if namesakes else REGULARS[index]


def _players(table: int) -> list[str]:
    return [_regular(SEATS * table + seat) for seat in range(SEATS)]


def _any_setup(players: Sequence[str], luck: Random) -> Setup:
    return make_setup(luck.choice(list(GAMES)), players, {"rounds": "1"})
