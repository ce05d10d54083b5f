"""The companion as the simulated players have it: a reader, a screen and a clock."""

import heapq
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from benchmarks.clumsy.tally import Tally
from companion.demo.hands import TAGS, enrol_demo_decks
from companion.engine.inputs import Counts, Input, Origin, Source
from companion.engine.notation import parse
from companion.engine.view import View
from companion.games.decks import Tag, is_control
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.scene.menu import MORE, Menu
from companion.scene.scene import Outcome, Scene
from companion.state.commands import CloseAll, Start
from companion.storage.store import Store
from companion.table.pace import Pace
from companion.table.router import InputRouter
from companion.table.session import Session
from tests.support.driver import FakeProcess

NAMES = ("Ana", "Ben", "Cho", "Dev", "Eli")
NAME_TAGS = [
    Tag("controls", f"0A0A0A{seat:02X}", f"@{name}") for seat, name in enumerate(NAMES)
]
#: Seconds for each tap of a repair.
DELIBERATE_TAP = 2.0


class Station:
    """One reader in the middle of the table. The session gets nothing but its tags.

    A table with other readers overrides `present`, which is told whose hand it is.
    """

    def __init__(self, store: Store, game: str, tally: Tally) -> None:
        enrol_demo_decks(store.tags)
        for tag in NAME_TAGS:
            store.tags.assign(tag.uid, [tag])
        tags = [tag for tag in (*TAGS, *NAME_TAGS) if tag.deck in (game, "controls")]
        self.game, self.tally = game, tally
        self.word_of = {tag.uid: tag.word for tag in tags}
        self._uid_of = {tag.word: tag.uid for tag in tags}
        self.now = 0.0
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._serial = count()
        self._repair: list[str] | None = None
        self._has_called_out = False
        self.scene = Scene(None)
        self.session = Session(store, FakeProcess(), pace=Pace(lambda: self.now))
        self.router = InputRouter(self.session, self._show, self._later)

    def start(self, players: Sequence[str], options: Mapping[str, str]) -> None:
        self.session.carry_out(Start(make_setup(self.game, players, options)))
        self.router.show()
        self.tally.games += 1

    # What the players do

    def present(self, uid: str, seat: int | None) -> None:
        self.router.tap(Origin(Source.READER, "rc522", uid))

    def tap_tag(self, uid: str, seat: int | None = None) -> None:
        if self._repair is not None:
            self._repair.append(self.word_of[uid])
            self.wait(DELIBERATE_TAP)
        self.present(uid, seat)

    def tap(self, *words: object, seat: int | None = None) -> None:
        for word in words:
            self.tap_tag(self._uid_of[str(word)], seat)

    def wait(self, seconds: float) -> bool:
        """Whether the companion called out meanwhile. Then the wait ends there."""
        until, self._has_called_out = self.now + seconds, False
        while self._timers and self._timers[0][0] <= until:
            self.now, _, job = heapq.heappop(self._timers)
            job()
            if self._has_called_out:
                return True
        self.now = until
        return False

    def choose(self, beginning: str) -> None:
        """An item of the open menu, with More and then a row card."""
        index = next(
            at for at, item in enumerate(self.items) if item.startswith(beginning)
        )
        while not self.menu.number_of(index):
            self.tap(f"row{MORE}")
        self.tap(f"row{self.menu.number_of(index)}")

    def leave_menus(self) -> None:
        while self.scene.menu:
            self.tap("menu")

    @contextmanager
    def repairing(self) -> Iterator[None]:
        """Everything tapped within is the cost of one repair."""
        assert self._repair is None
        self._repair = []
        yield
        words, self._repair = self._repair, None
        inputs = sum(map(is_control, words))
        self.tally.repairs.append(inputs)
        self.tally.cards_in_repairs += len(words) - inputs

    # What they see

    @property
    def view(self) -> View:
        assert self.scene.view
        return self.scene.view

    @property
    def menu(self) -> Menu:
        assert self.scene.menu
        return self.scene.menu

    @property
    def items(self) -> list[str]:
        return (
            [ENGLISH.say(item) for item in self.scene.menu.items]
            if self.scene.menu
            else []
        )

    @property
    def refused(self) -> bool:
        return self.scene.fresh and self.scene.refusal is not None

    @property
    def questioned(self) -> bool:
        answer = self.scene.answer
        return (
            self.refused and answer is not None and answer.outcome is Outcome.QUESTIONED
        )

    def offers(self, word: str) -> bool:
        """Whether the question just asked takes that for an answer."""
        answer = self.scene.answer
        return self.questioned and answer is not None and parse(word) in answer.choices

    def has_closed(self, number: int) -> bool:
        return self.view.round > number or (
            self.view.round == number and self.view.round_over
        )

    # The measurer's own

    def end_round(self, number: int, right: Sequence[Mapping[str, int]]) -> None:
        """Score the round against what is `right`. Then, at no cost to the players,
        make sure that the next one starts in step, so that a slip is counted once."""
        self.tally.rounds += 1
        self.tally.wrong_rounds += self.view.rounds[number - 1].scores not in right
        self.session.carry_out(CloseAll())
        if self.view.round > number:
            self._press("redeal", "confirm")
        elif not self.has_closed(number):
            if self.session.state().match.round.face_down:
                self._press("again")
            self.router.press(Input(Counts("totals", tuple(right[0].values()))))
        self.router.show()
        assert self.has_closed(number)

    def _press(self, *words: str) -> None:
        for word in words:
            self.router.press(Input(parse(word)))

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self._has_called_out |= scene.calls_out

    def _later(self, seconds: float, job: Callable[[], object]) -> None:
        heapq.heappush(self._timers, (self.now + seconds, next(self._serial), job))
