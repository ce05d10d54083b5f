"""The story of a game, from its revealed facts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from companion.engine.game import Game, Round
from companion.engine.view import Highlight, Recap, RoundScore, running_totals
from companion.language.text import Name, Text, Words, all_of, with_commas

Chart = Mapping[str, Sequence[int]]
#: More changes of lead are counted, not listed.
MOST_CHANGES = 4


def make_recap(
    game: Game,
    players: Sequence[str],
    sheets: Sequence[RoundScore],
    rounds: Sequence[Round],
    closed: int,
) -> Recap:
    chart = running_totals(players, sheets)
    changes = _changes_of_lead(game, chart, sheets[:closed])
    lead = Highlight(Text("Changes of lead"), changes)
    closed_scores = [sheet.scores for sheet in sheets[:closed]]
    return Recap(chart, (lead, *game.highlights(rounds, closed_scores)))


def _changes_of_lead(game: Game, chart: Chart, sheets: Sequence[RoundScore]) -> Words:
    """Only the totals at the ends of rounds are compared, and the words say so."""
    if not sheets:
        return Text("No round is over yet.")
    if not any(map(any, chart.values())):
        return Text("Nobody has scored.")
    leaders = [
        _leaders(game, {name: chart[name][index] for name in sheet.scores})
        for index, sheet in enumerate(sheets)
    ]
    changes = [
        Text("then {players} after round {round}", players=all_of(now), round=number)
        for number, (before, now) in enumerate(pairwise(leaders), start=2)
        if set(now) != set(before)
    ]
    first = all_of(leaders[0])
    if not changes:
        return Text("None between rounds. {players} led after each.", players=first)
    if len(changes) > MOST_CHANGES:
        return Text(
            "{changes} in all. {players} led after the last round.",
            changes=len(changes),
            players=all_of(leaders[-1]),
        )
    return Text(
        "{players} led after round 1, {changes}.",
        players=first,
        changes=with_commas(changes),
    )


def _leaders(game: Game, totals: Mapping[str, int]) -> list[Name]:
    best_of = max if game.highest_wins else min
    best = best_of(totals.values())
    return [Name(name) for name, total in totals.items() if total == best]
