"""The product on a simulated clock: tags go in, and a screen and noises come out."""

import heapq
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from importlib import import_module
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from companion.demo.hands import TAGS, enrol_demo_decks
from companion.games.decks import Tag
from companion.games.setup import make_setup
from companion.language.language import ENGLISH
from companion.scene.as_json import event_json, menu_json, view_json
from companion.scene.scene import Outcome, Scene
from companion.storage.store import Store, open_store
from companion.table.pace import Pace
from companion.table.router import InputRouter
from companion.table.session import Session
from hardware.readers import reader

#: `release` copies this package into a checkout of the release, and leaves this file.
RELEASE_MARK = "is-the-release"
IS_RELEASE = Path(__file__).with_name(RELEASE_MARK).exists()
if IS_RELEASE:
    Start = import_module("companion.menus.commands").Start
    EventKind = vars(reader)["Happening"]
else:
    Start = import_module("companion.state.commands").Start
    EventKind = reader.ReaderEventKind

NAMES = ("Ana", "Ben", "Cho", "Dev")
MIDDLE = "rc522"
NAME_TAGS = [
    Tag("controls", f"0A0A0A{seat:02X}", f"@{name}") for seat, name in enumerate(NAMES)
]


class Card(NamedTuple):
    """A real card, with its sticker."""

    word: str
    uid: str


@cache
def cards_of(deck: str) -> list[Card]:
    return [Card(tag.word, tag.uid) for tag in (*TAGS, *NAME_TAGS) if tag.deck == deck]


class Screen:
    """What anybody at the table can see or hear at one moment, in English."""

    def __init__(self, scene: Scene) -> None:
        assert scene.view
        self._scene, self._view = scene, scene.view
        self.round, self.round_over = scene.view.round, scene.view.round_over
        self.laid = scene.view.laid or ()

    @cached_property
    def board(self) -> dict[str, Any]:
        return self._view.board.as_json()

    @cached_property
    def prompt(self) -> str:
        return ENGLISH.say(self._view.prompt.ask)

    @cached_property
    def answer(self) -> str:
        answer = self._scene.answer
        return ENGLISH.say(self._scene.refusal or answer.text) if answer else ""

    @cached_property
    def news(self) -> str:
        return " ".join(view_json(self._view)["happened"])

    @cached_property
    def question(self) -> str:
        """One that stays on the screen while play goes on. The release has none."""
        if IS_RELEASE or self._scene.question is None:
            return ""
        return ENGLISH.say(self._scene.question.text)

    @property
    def sounds(self) -> bool:
        """Whether it comes with the sound of a refusal or of a question."""
        scene = self._scene
        if IS_RELEASE:
            return self.is_refusal and (scene.fresh or vars(scene)["calls_out"])
        return scene.fresh and (self.is_refusal or self.is_question)

    @property
    def is_refusal(self) -> bool:
        return self._scene.refusal is not None

    @property
    def is_question(self) -> bool:
        answer = self._scene.answer
        if answer is None:
            return False
        return answer.outcome is Outcome.QUESTIONED or (not IS_RELEASE and answer.asks)

    @property
    def has_menu(self) -> bool:
        return self._scene.menu is not None

    @cached_property
    def menu(self) -> dict[str, Any]:
        if self._scene.menu is None:
            return {"title": "", "lines": [], "items": [], "cursor": 0}
        return menu_json(self._scene.menu, ENGLISH)

    def number_of(self, item: int) -> int | None:
        """The number that is printed beside a menu's item."""
        return self._scene.menu.number_of(item) if self._scene.menu else None

    def has_closed(self, number: int) -> bool:
        return self.round > number or (self.round == number and self.round_over)

    def scores_of(self, number: int) -> Mapping[str, int] | None:
        if not self.has_closed(number):
            return None
        return self._view.rounds[number - 1].scores


class Companion:
    """One game's session. Nothing reaches it but what the readers report."""

    screen: Screen

    def __init__(
        self,
        store: Store,
        game: str,
        options: Mapping[str, str],
        pads_sense_lifting: bool | None,
    ) -> None:
        self.now = 0.0
        #: What made the sound of a refusal or a question, oldest first.
        self.noises: list[Screen] = []
        self._announced: list[Any] = []
        self._timers: list[tuple[float, int, Callable[[], object]]] = []
        self._serial = count()
        process: Any = SimpleNamespace(can_power_off=False, web_url=None, phones=None)
        self._session = Session(store, process, pace=Pace(lambda: self.now))
        self._router = InputRouter(self._session, self._show, self._later)
        self._session.carry_out(Start(make_setup(game, NAMES, options)))
        pads = () if pads_sense_lifting is None else NAMES
        self._session.equipment.seat_readers([MIDDLE, *pads], pads)
        self._report(EventKind.READY, MIDDLE, present=frozenset())
        for pad in pads:
            present = frozenset[str]() if pads_sense_lifting else None
            self._report(EventKind.READY, pad, present=present)

    def put(self, card: Card, on: str) -> None:
        self._report(EventKind.ARRIVED, on, uid=card.uid)

    def lift(self, card: Card, off: str) -> None:
        self._report(EventKind.LEFT, off, uid=card.uid)

    def wait(self, seconds: float) -> None:
        until = self.now + seconds
        while self._timers and self._timers[0][0] <= until:
            self.now, _, job = heapq.heappop(self._timers)
            job()
        self.now = until

    def announced(self, kind: str) -> Sequence[dict[str, Any]]:
        """The events of that kind since the last call. All others are forgotten."""
        events, self._announced = self._announced, []
        return [event_json(event) for event in events if event.kind == kind]

    def _report(self, kind: Any, name: str, **details: Any) -> None:
        self._router.hear(reader.ReaderEvent(kind, name, self.now, **details))

    def _show(self, scene: Scene) -> None:
        self.screen = Screen(scene)
        if self.screen.sounds:
            self.noises.append(self.screen)
        if scene.fresh and scene.refusal is None:
            self._announced += scene.events

    def _later(self, seconds: float, job: Callable[[], object]) -> None:
        heapq.heappush(self._timers, (self.now + seconds, next(self._serial), job))


@contextmanager
def forgetful_store() -> Iterator[Store]:
    """It applies each input and writes none: that would be most of the run's time."""

    def append(game: Any, entry: Any) -> Any:
        timeline = game.timeline.apply(entry)
        return replace(game, inputs=game.inputs + 1, timeline=timeline)

    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as home,
        open_store(Path(home), "play") as store,
    ):
        enrol_demo_decks(store.tags)
        for tag in NAME_TAGS:
            store.tags.assign(tag.uid, [tag])
        vars(store.journal)["append"] = append
        vars(store.tags)["with_uid"] = cache(store.tags.with_uid)
        yield store
