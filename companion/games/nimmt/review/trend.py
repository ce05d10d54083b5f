"""Whether someone's choices are getting better, over their games."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

from companion.engine.names import name_key
from companion.games.nimmt.review.accounts import account_of
from companion.games.nimmt.review.findings import RoundFindings
from companion.language.text import Average, Name, Text, Words

#: In each half of a player's rounds.
FEWEST_ROUNDS = 4
CLEAR_ERRORS = 2


def trends(games: Sequence[Sequence[RoundFindings]]) -> list[Words]:
    costs: dict[str, list[float]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for game in reversed(games):
        for found in game:
            for player in found.players if found.plays else ():
                spellings[name_key(player)] = player
                costs[name_key(player)].append(
                    account_of([found.plays], player).choices
                )
    return [trend(Name(spellings[key]), costs[key]) for key in sorted(costs)]


def trend(player: Name, costs: Sequence[float]) -> Words:
    """From what each round's choices cost, oldest first."""
    half = len(costs) // 2
    if half < FEWEST_ROUNDS:
        return Text(
            "{player}: choices cost {cost} bull heads a round. "
            "Too few rounds to tell if that is changing.",
            player=player,
            cost=Average(fmean(costs)),
        )
    earlier, later = costs[:half], costs[half:]
    noise = sqrt(sum(variance(each) / len(each) for each in (earlier, later)))
    gain = fmean(earlier) - fmean(later)
    verdict = Text("No clear change.")
    if gain > CLEAR_ERRORS * noise:
        verdict = Text("Getting better!")
    elif -gain > CLEAR_ERRORS * noise:
        verdict = Text("The earlier rounds were better.")
    return Text(
        "{player}: choices cost {earlier} bull heads a round at first, "
        "and {later} lately. {verdict}",
        player=player,
        earlier=Average(fmean(earlier)),
        later=Average(fmean(later)),
        verdict=verdict,
    )
