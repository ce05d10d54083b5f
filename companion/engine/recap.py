"""The story of a game, from its revealed facts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from companion.engine.game import Game, Round
from companion.engine.view import Highlight, Recap, RoundScore, running_totals
from companion.language.text import Name, Text, Words, all_of, with_commas

Chart = Mapping[str, Sequence[int]]


def make_recap(
    game: Game,
    players: Sequence[str],
    sheets: Sequence[RoundScore],
    rounds: Sequence[Round],
    closed: int,
) -> Recap:
    chart = running_totals(players, sheets)
    lead = Highlight(Text("Changes of lead"), _changes_of_lead(game, chart, sheets))
    closed_scores = [sheet.scores for sheet in sheets[:closed]]
    return Recap(chart, (lead, *game.highlights(rounds, closed_scores)))


def _changes_of_lead(game: Game, chart: Chart, sheets: Sequence[RoundScore]) -> Words:
    if not any(map(any, chart.values())):
        return Text("Nobody has scored.")
    leaders = [
        _leaders(game, {name: chart[name][index] for name in sheet.scores})
        for index, sheet in enumerate(sheets)
    ]
    changes = [
        Text("then {players} in round {round}", players=all_of(now), round=number)
        for number, (before, now) in enumerate(pairwise(leaders), start=2)
        if set(now) != set(before)
    ]
    first = all_of(leaders[0])
    if not changes:
        return Text("None. {players} led all the way.", players=first)
    return Text(
        "{players} led first, {changes}.", players=first, changes=with_commas(changes)
    )


def _leaders(game: Game, totals: Mapping[str, int]) -> list[Name]:
    best_of = max if game.highest_wins else min
    best = best_of(totals.values())
    return [Name(name) for name, total in totals.items() if total == best]
