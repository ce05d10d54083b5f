"""The review of Inchiki ha Nashi: no hand is ever known, so it tells of habits."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import Any

from typing_extensions import override

from companion.engine.names import name_key
from companion.engine.review import Review
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.facts import Revealed
from companion.games.inchiki.recap import is_cheat
from companion.games.inchiki.rules import InchikiRound
from companion.games.reviews import ClosedRound, Reviewer
from companion.language.text import (
    Average,
    Name,
    Text,
    Words,
    all_of,
    sentences,
)

#: Fewer plays, bluffs, or bluffs by one player before one judge, tell nothing.
FEWEST_PLAYS, FEWEST_BLUFFS = 10, 4


@dataclass(frozen=True)
class RoundReveals:
    number: int
    players: tuple[str, ...]
    #: Only those that were judged: going out is no bluff, since it is always revealed.
    reveals: tuple[Revealed, ...]


@dataclass
class BluffingHabits:
    """All that was revealed of one player."""

    name: str
    #: How many cards each play had.
    honest: list[int] = field(default_factory=list)
    bluffs: list[int] = field(default_factory=list)
    #: By who bluffed: for each bluff that this player judged, whether it was caught.
    judged: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))

    @property
    def plays(self) -> int:
        return len(self.honest) + len(self.bluffs)


class InchikiReviewer(Reviewer[InchikiRound, RoundReveals]):
    """Who bluffs how often, with how many cards, and who sees through whom."""

    @override
    def study(self, closed: ClosedRound[InchikiRound]) -> RoundReveals:
        judged = tuple(each for each in closed.played.reveals if each.call)
        return RoundReveals(closed.number, tuple(closed.scores), judged)

    @override
    def review(
        self,
        rounds: Sequence[RoundReveals],
        other_games: Iterable[Sequence[RoundReveals]],
    ) -> Review:
        here = {name_key(player) for each in rounds for player in each.players}
        everyone = _habits(chain(rounds, *other_games))
        habits = [each for key, each in everyone.items() if key in here]
        figures: dict[str, Any] = {"plays": [], "players": {}, "skipped": []}
        return Review(
            gist=_boldest(habits),
            notes=tuple(map(_in_words, habits)),
            figures=figures | {"habits": {e.name: _figures(e) for e in habits}},
        )

    @override
    def players(self, games: Sequence[Sequence[RoundReveals]]) -> list[Words]:
        habits = _habits(chain(*games))
        return [_in_words(habits[key]) for key in sorted(habits)]


def _habits(rounds: Iterable[RoundReveals]) -> dict[str, BluffingHabits]:
    """By `name_key`, under the first spelling of each name."""
    habits: dict[str, BluffingHabits] = {}

    def of(name: str) -> BluffingHabits:
        return habits.setdefault(name_key(name), BluffingHabits(name))

    for each in rounds:
        for name in each.players:
            of(name)
        for reveal in each.reveals:
            player = of(reveal.player)
            if is_cheat(reveal):
                player.bluffs.append(len(reveal.cards))
                was_caught = reveal.call is InchikiCall.CHEAT
                of(reveal.judge).judged[player.name].append(was_caught)
            else:
                player.honest.append(len(reveal.cards))
    return habits


def _boldest(habits: list[BluffingHabits]) -> tuple[Words, ...]:
    if any(each.plays < FEWEST_PLAYS for each in habits):
        return (Text("Too few plays to tell who bluffs most."),)
    if not any(each.bluffs for each in habits):
        return (Text("Nobody has bluffed yet."),)
    shares = {each.name: len(each.bluffs) / each.plays for each in habits}
    boldest = [Name(name) for name in shares if shares[name] == max(shares.values())]
    return (Text("Boldest over all games: {players}.", players=all_of(boldest)),)


def _in_words(habits: BluffingHabits) -> Words:
    text = sentences(_how_often(habits), _with_how_many(habits), *_as_judge(habits))
    return Text("{title}: {text}", title=Name(habits.name), text=text)


def _how_often(habits: BluffingHabits) -> Words:
    if habits.plays < FEWEST_PLAYS:
        return Text("Too few plays to tell ({plays} so far).", plays=habits.plays)
    return Text(
        "Bluffed in {bluffs} of {plays} plays.",
        bluffs=len(habits.bluffs),
        plays=habits.plays,
    )


def _with_how_many(habits: BluffingHabits) -> Words | None:
    if habits.plays < FEWEST_PLAYS or not habits.bluffs:
        return None
    if len(habits.bluffs) < FEWEST_BLUFFS:
        return Text("Too few bluffs to tell with how many cards.")
    return Text(
        "A bluff has {cards} cards on average.", cards=Average(fmean(habits.bluffs))
    )


def _as_judge(habits: BluffingHabits) -> list[Words]:
    known = {
        player: calls
        for player, calls in habits.judged.items()
        if len(calls) >= FEWEST_BLUFFS
    }
    if not known and habits.plays >= FEWEST_PLAYS:
        return [Text("Has judged too few bluffs to tell.")]
    return [_against(Name(player), calls) for player, calls in known.items()]


def _against(player: Name, calls: list[bool]) -> Words:
    caught, bluffs = sum(calls), len(calls)
    if caught * 2 > bluffs:
        return Text(
            "Sees through {player}: caught {caught} of {bluffs} bluffs.",
            player=player,
            caught=caught,
            bluffs=bluffs,
        )
    return Text(
        "Caught {caught} of {bluffs} bluffs by {player}.",
        player=player,
        caught=caught,
        bluffs=bluffs,
    )


def _figures(habits: BluffingHabits) -> dict[str, Any]:
    return {
        "plays": habits.plays,
        "bluffs": len(habits.bluffs),
        "cards_a_bluff": fmean(habits.bluffs) if habits.bluffs else None,
        "enough_plays": habits.plays >= FEWEST_PLAYS,
        "judged": {
            player: {"bluffs": len(calls), "caught": sum(calls)}
            for player, calls in habits.judged.items()
        },
    }


REVIEWER = InchikiReviewer()
