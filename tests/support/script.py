"""A whole game, worked out in advance."""

from random import Random

from companion.demo.players import next_action
from companion.engine.notation import spell
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.engine.view import View
from tests.support.records import move


def next_word(view: View, luck: Random) -> str:
    return spell(next_action(view, luck))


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
        timeline = timeline.apply(move(words[-1]))
        views.append(timeline.match.view())
    return words, views
