"""The demo's decks, and the hands that put their tags on the chip."""

import threading
import time
from collections.abc import Callable
from itertools import count
from random import Random

from companion.demo.players import NUMBERS, next_word
from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, Tag
from companion.scene.scene import Scene
from companion.storage.tags import Tags
from hardware.simulated.rc522 import SimulatedRc522

_WORDS = {
    "6nimmt": list(DECKS["6nimmt"].cards),
    "inchiki": [
        *map(str, NUMBERS * 10),
        *["ant"] * 5,
        *(f"i{number}" for number in NUMBERS * 4),
    ],
    CONTROL_DECK.name: list(CONTROLS),
}
_SERIALS = count(1)
TAGS = [
    Tag(deck, f"04DE30{next(_SERIALS):06X}80", word)
    for deck, words in _WORDS.items()
    for word in words
]
#: Longer than a reader takes to notice that a card has left.
LIFTED_FOR = 0.35
ANSWER_WITHIN = 5.0


def enrol_demo_decks(tags: Tags) -> None:
    for name in _WORDS:
        tags.replace_deck(DECKS[name], [tag for tag in TAGS if tag.deck == name])


class Hands:
    """An output that plays: each scene tells it what to tap next."""

    def __init__(self, chip: SimulatedRc522, seed: int | None, pace: float) -> None:
        self._chip, self._luck, self._pace = chip, Random(seed), pace
        self._scene = Scene(None)
        self._answered, self._stopping = threading.Event(), threading.Event()
        self._lifted: dict[str, float] = {}

    def show(self, scene: Scene) -> None:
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
            if view and not view.finished and not self._scene.menu:
                self._tap(view.game, next_word(view, self._luck))
            else:
                self._stopping.wait(0.2)

    def _pause(self) -> float:
        """Longer where there is something to take in."""
        view = self._scene.view
        kinds = {news.kind for news in view.happened} if view else set()
        return self._pace * (
            5
            if "round_over" in kinds or not kinds
            else 3
            if kinds & {"take", "verdict", "placed"}
            else 1
        )

    def _tap(self, game: str, word: str) -> None:
        uids = [
            tag.uid
            for tag in TAGS
            if tag.word == word and tag.deck in (game, CONTROL_DECK.name)
        ]
        if not uids:
            return
        uid = min(uids, key=lambda uid: self._lifted.get(uid, 0.0))
        self._stopping.wait(
            max(0.0, self._lifted.get(uid, 0.0) + LIFTED_FOR - time.monotonic())
        )
        self._answered.clear()
        self._chip.place(uid)
        self._answered.wait(ANSWER_WITHIN)
        self._chip.lift(uid)
        self._lifted[uid] = time.monotonic()
