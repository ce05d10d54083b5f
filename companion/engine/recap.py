"""The story of a game, from its revealed facts."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from companion.engine.contract import Game, Round
from companion.engine.phrases import listed
from companion.engine.view import Highlight, Recap, RoundScore, running_totals


def make_recap(
    game: Game,
    players: Sequence[str],
    sheets: Sequence[RoundScore],
    rounds: Sequence[Round],
    closed: int,
) -> Recap:
    chart = running_totals(players, sheets)
    return Recap(
        chart,
        (
            _changes_of_lead(game, chart, sheets),
            *game.highlights(rounds, [sheet.scores for sheet in sheets[:closed]]),
        ),
    )


def _changes_of_lead(
    game: Game, chart: Mapping[str, Sequence[int]], sheets: Sequence[RoundScore]
) -> Highlight:
    if not any(map(any, chart.values())):
        return Highlight("Changes of lead", "Nobody has scored.")
    leaders = []
    for index, sheet in enumerate(sheets):
        best = (max if game.highest_wins else min)(
            chart[name][index] for name in sheet.scores
        )
        leaders.append([name for name in sheet.scores if chart[name][index] == best])
    changes = [
        f"{listed(now)} in round {number}"
        for number, (before, now) in enumerate(pairwise(leaders), start=2)
        if set(now) != set(before)
    ]
    first = listed(leaders[0])
    text = (
        f"{first} led first, then {', then '.join(changes)}."
        if changes
        else f"None. {first} led all the way."
    )
    return Highlight("Changes of lead", text)
