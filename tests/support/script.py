"""A whole game, worked out in advance."""

from random import Random

from companion.demo.players import next_word
from companion.engine.contract import Move
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.engine.view import View


def script(setup: Setup, seed: int, undos: float = 0.0) -> tuple[list[str], list[View]]:
    """Its words, and its views: the first before any word, then one after each."""
    luck, timeline = Random(seed), Timeline.start(setup)
    words: list[str] = []
    views = [timeline.match.view()]
    while not views[-1].finished:
        words.append(
            "undo"
            if timeline.undos and luck.random() < undos
            else next_word(views[-1], luck)
        )
        timeline = timeline.apply(Move(words[-1]))
        views.append(timeline.match.view())
    return words, views
