"""The few plays that a table will want to look at again."""

from collections.abc import Sequence
from dataclasses import replace

from companion.engine.review import ReviewedPlay
from companion.games.nimmt.review.findings import RoundFindings
from companion.games.nimmt.review.judging import JudgedPlay
from companion.games.nimmt.review.sketching import shown
from companion.games.nimmt.texts import heads
from companion.language.text import Text

MOST_MISTAKES = 3
#: With the number of its round.
Numbered = tuple[int, JudgedPlay]


def turning_points(rounds: Sequence[RoundFindings]) -> tuple[ReviewedPlay, ...]:
    """Praise comes first."""
    plays = [(each.number, play) for each in rounds for play in each.plays]
    return (*_best_play(plays), *_mistakes(plays), *_worst_luck(plays))


def _best_play(plays: list[Numbered]) -> list[ReviewedPlay]:
    found = [
        (number, play)
        for number, play in plays
        if play.card.lead and not play.loss and not play.occasion.is_forced
    ]
    if not found:
        return []
    best = max(found, key=lambda each: each[1].card.lead)
    return [replace(shown(*best), verdict=Text("Best play"))]


def _mistakes(plays: list[Numbered]) -> list[ReviewedPlay]:
    """The costliest, but only one a player, so that nobody is picked on."""
    worst: dict[str, Numbered] = {}
    for number, play in sorted(plays, key=lambda each: -each[1].loss):
        if play.is_mistake:
            worst.setdefault(play.player, (number, play))
    return [shown(*each) for each in list(worst.values())[:MOST_MISTAKES]]


def _worst_luck(plays: list[Numbered]) -> list[ReviewedPlay]:
    """The take that most exceeded what a sound card could expect of the whole round."""
    found = [
        (number, play)
        for number, play in plays
        if len(play.occasion.for_card.hand) > 1
        and not play.is_mistake
        and _surprise(play) >= 1
    ]
    if not found:
        return []
    number, play = max(found, key=lambda each: _surprise(each[1]))
    unlucky = replace(shown(number, play), verdict=Text("Worst luck"))
    if play.occasion.is_forced:
        return [unlucky]
    why = Text(
        "The {card} was no mistake, and still took {heads}.",
        card=play.card.chosen,
        heads=heads(play.taken),
    )
    return [replace(unlucky, why=why)]


def _surprise(play: JudgedPlay) -> float:
    return play.taken - play.card.expected
