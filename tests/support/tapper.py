"""A headless table with a simulated RC522, and a hand that taps cards on it."""

from contextlib import contextmanager
from unittest import mock

from companion.games.decks import CONTROL_DECK
from companion.menus.home import Home
from companion.menus.page import Open
from companion.state.commands import Resume
from companion.storage.store import open_store
from companion.table.config import RunConfig
from companion.table.inbox import Inbox
from companion.table.runner import Runner
from hardware.readers.rc522 import Rc522
from hardware.readers.reader import ReaderEventKind
from hardware.simulated.rc522 import SimulatedRc522
from tests.support.driver import uid_of, worded
from tests.support.waiting import wait_for


class Tapper:
    def __init__(self, home):
        self.home, self.chip, self.scenes = home, SimulatedRc522(), []
        #: Lifted, though the reader has not noticed yet.
        self._leaving = set()

    @contextmanager
    def switched_on(self, *outputs):
        with open_store(self.home, "play") as store, self._noting_what_leaves():
            game = store.journal.latest()
            resting = store.resting_uids(game)
            config = RunConfig(
                [Rc522(opener=self.chip.open)], headless=True, resting=resting
            )
            with Runner(store, config, [self.scenes.append, *outputs]).opened(
                Resume(game) if game else Open(Home())
            ):
                yield

    def _noting_what_leaves(self):
        self._leaving.clear()
        hear = Inbox.hear

        def note(inbox, event):
            hear(inbox, event)
            if event.event is ReaderEventKind.LEFT:
                self._leaving.discard(event.uid)

        return mock.patch.object(Inbox, "hear", note)

    def tap(self, uid, leave=False, refused=False):
        """`refused=None` takes any answer."""
        # Any sooner, and the reader would take it for a card that never left.
        wait_for(lambda: uid not in self._leaving)
        count = len(self.scenes)
        self.chip.place(uid)
        wait_for(lambda: any(scene.fresh for scene in self.scenes[count:]))
        if not leave:
            self._leaving.add(uid)
            self.chip.lift(uid)
        answer = self.scenes[-1].answer
        assert refused in (None, answer.is_refusal), answer
        return self.scenes[-1]

    def choose(self, *beginnings, yes="confirm"):
        for beginning in beginnings:
            while (
                not (menu := worded(self.scenes[-1].menu))
                .items[menu.cursor]
                .startswith(beginning)
            ):
                self.tap(uid_of("pass"))
            self.tap(uid_of(yes))

    def enrol_the_control_cards(self):
        """On a new table: one tap tries the reader, and Confirm is asked for twice."""
        confirm, *others = CONTROL_DECK.cards
        for word in (confirm, confirm, *others[:2], confirm, *others[2:]):
            self.tap(uid_of(word))
