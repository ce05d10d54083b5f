"""The demo's decks, and the hands that put their tags on the chip."""

import threading
import time
from collections.abc import Callable
from random import Random

from companion.demo.mats import DemoMats
from companion.demo.players import next_action
from companion.engine.events import Weight
from companion.engine.inputs import Action
from companion.engine.view import View
from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, Tag
from companion.games.registry import GAMES, demo_of
from companion.scene.scene import Scene
from companion.storage.tags import Tags
from hardware.simulated.rc522 import SimulatedRc522

#: Longer than a reader takes to notice that a card has left.
LIFTED_FOR = 0.35
ANSWER_WITHIN = 5.0
#: The players pause longer where there is something to take in.
PAUSES = {Weight.ENDING: 5, Weight.MOMENT: 3, Weight.DETAIL: 3}


def _make_tags() -> list[Tag]:
    decks = {game: demo_of(game).deck() for game in GAMES}
    decks[CONTROL_DECK.name] = list(CONTROLS)
    cards = [(deck, word) for deck, words in decks.items() for word in words]
    return [
        Tag(deck, f"04DE30{serial:06X}80", word)
        for serial, (deck, word) in enumerate(cards, start=1)
    ]


TAGS = _make_tags()


def enrol_demo_decks(tags: Tags) -> None:
    for deck in DECKS.values():
        tags.replace_deck(deck, [tag for tag in TAGS if tag.deck == deck.name])


class DemoHands:
    """An output that plays: each scene tells it what to tap next."""

    def __init__(self, chip: SimulatedRc522, seed: int | None, pace: float) -> None:
        self._chip, self._luck, self._pace = chip, Random(seed), pace
        self._scene = Scene(None)
        self._answered, self._stopping = threading.Event(), threading.Event()
        self._mats = DemoMats()
        self._lifted: dict[str, float] = {}

    def show(self, scene: Scene) -> None:
        if scene.fresh and scene.view and not scene.refusal:
            self._mats.follow(scene.view, scene.events)
        self._scene = scene
        if scene.fresh:
            self._answered.set()

    def stop(self) -> None:
        self._stopping.set()

    def play(self, on_finish: Callable[[], None]) -> None:
        while not self._stopping.wait(self._pause()):
            view = self._scene.view
            if view and view.finished:
                on_finish()
            if (
                view
                and not view.finished
                and not self._scene.menu
                and not view.thinking
            ):
                self._move(view)
            else:
                self._stopping.wait(0.2)

    def _pause(self) -> float:
        view = self._scene.view
        if view and view.dealing and not view.round_over:
            return self._pace / 2
        events = view.happened if view else ()
        pauses = [PAUSES.get(event.weight, 1) for event in events]
        return self._pace * max(pauses, default=PAUSES[Weight.ENDING])

    def _move(self, view: View) -> None:
        self._tap(self._chip, view.game, next_action(view, self._luck))

    def _tap(self, chip: SimulatedRc522, game: str, action: Action) -> None:
        if uid := self._put(chip, game, action):
            self._lift(chip, uid)

    def _put(self, chip: SimulatedRc522, game: str, action: Action) -> str | None:
        """Gives the tag, which now lies on the chip."""
        decks = (game, CONTROL_DECK.name)
        uids = [tag.uid for tag in TAGS if tag.deck in decks and tag.action == action]
        view = self._scene.view
        assert view
        uids = [uid for uid in uids if not self._mats.holds(view, uid)]
        if not uids:
            return None
        uid = min(uids, key=lambda uid: self._lifted.get(uid, 0.0))
        if view.dealing:
            self._mats.lay(view.dealing.player, view.dealing.place, uid)
        self._place(chip, uid)
        return uid

    def _place(self, chip: SimulatedRc522, uid: str) -> None:
        ready_at = self._lifted.get(uid, 0.0) + LIFTED_FOR
        self._stopping.wait(max(0.0, ready_at - time.monotonic()))
        self._answered.clear()
        chip.place(uid)
        self._answered.wait(ANSWER_WITHIN)

    def _lift(self, chip: SimulatedRc522, uid: str) -> None:
        chip.lift(uid)
        self._lifted[uid] = time.monotonic()
