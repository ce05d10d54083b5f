"""A club at work: its broker, its ledger and the thread that tends them."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from companion.club.board import ClubBoard
from companion.club.broker.files import BrokerFiles
from companion.club.broker.process import OwnBroker
from companion.club.club import Club
from companion.club.results.ledger import open_ledger
from companion.engine.errors import BadInput
from companion.storage.errors import SetAside
from hardware.broker.address import BrokerAccess, BrokerAddress

STEPS_EVERY = 0.2
#: Longer than a first reckoning of the largest ledger takes.
STUCK_AFTER = 600.0
_LOGINS_READ_WITHIN = 1.0


@dataclass(frozen=True)
class OtherBroker:
    """One that the club already has."""

    address: BrokerAddress
    access: BrokerAccess


class RunningClub:
    """Any thread may read `board`, and ask for a new night or for the end."""

    def __init__(self, club: Club, tend: Callable[[], bool]) -> None:
        self.connection = club.connection
        self.board = ClubBoard()
        self.failure: Exception | None = None
        self._club = club
        self._tend = tend
        self._watchers: list[Callable[[ClubBoard], None]] = []
        self._over = threading.Event()
        self._wants_new_night = threading.Event()
        self._stepped_at = time.monotonic()
        self._thread = threading.Thread(target=self._work, name="club", daemon=True)

    @property
    def is_over(self) -> bool:
        return self._over.is_set()

    def is_alive(self) -> bool:
        return time.monotonic() < self._stepped_at + STUCK_AFTER

    def watch(self, watcher: Callable[[ClubBoard], None]) -> None:
        """It gets the board now, and then each new one on the club's thread."""
        self._watchers.append(watcher)
        watcher(self.board)

    def begin_night(self) -> None:
        self._wants_new_night.set()

    def start(self) -> None:
        self.connection.start()
        self.connection.wait_for_outcome()
        self.board = self._club.step()
        self._thread.start()

    def stop(self) -> None:
        self._over.set()

    def wait(self) -> None:
        # In short waits, for the main thread to handle signals.
        while not self._over.wait(STEPS_EVERY):
            pass

    def close(self) -> None:
        self.stop()
        if self._thread.is_alive():
            self._thread.join()
        self.connection.stop()

    def _work(self) -> None:
        try:
            while not self._over.wait(STEPS_EVERY):
                if self._tend():
                    # The broker sends no will for a table that it has shut out.
                    self._club.attendance.call_the_roll(after=_LOGINS_READ_WITHIN)
                self._show(self._step())
                self._stepped_at = time.monotonic()
            self._show(self._club.last_board())
        except Exception as error:
            self.failure = error
            self.stop()

    def _step(self) -> ClubBoard:
        board = self._club.step()
        if self._wants_new_night.is_set():
            try:
                self._club.ledger.begin_night()
            except BadInput as error:
                return replace(board, troubles=(error.words, *board.troubles))
            self._wants_new_night.clear()
        return board

    def _show(self, board: ClubBoard) -> None:
        if board != self.board:
            self.board = board
            for watcher in self._watchers:
                watcher(board)


@contextmanager
def run_club(
    home: Path, broker: OtherBroker | BrokerAddress | None
) -> Iterator[RunningClub]:
    """`broker` is one to use, or where the club's own is to listen."""
    with ExitStack() as stack:
        notices = []
        try:
            ledger = stack.enter_context(open_ledger(home))
        except SetAside as rescued:
            ledger = stack.enter_context(open_ledger(home))
            notices.append(rescued.words)
        own = None
        if not isinstance(broker, OtherBroker):
            own = stack.enter_context(closing(OwnBroker(BrokerFiles(home), broker)))
            broker = OtherBroker(*own.open())
        club = Club(ledger, broker.address, broker.access, notices)
        with closing(RunningClub(club, own.tend if own else lambda: False)) as running:
            running.start()
            yield running
        if running.failure:
            raise running.failure
