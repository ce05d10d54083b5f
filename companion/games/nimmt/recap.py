"""The highlights of a game of 6 nimmt!"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from companion.engine.view import Highlight
from companion.games.nimmt.board import cost
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.texts import heads
from companion.language.text import Name, Plural, Text, Words, all_of

MOST_NAMED = 3


def highlights(
    rounds: Sequence[NimmtRound | PileCount], closed: Sequence[Mapping[str, int]]
) -> list[Highlight]:
    if closed and _was_cut_short(rounds[len(closed) - 1], closed[-1]):
        closed = closed[:-1]
    found = (_worst_take(rounds), _cleanest_round(closed))
    return [highlight for highlight in found if highlight]


def _was_cut_short(played: NimmtRound | PileCount, scores: Mapping[str, int]) -> bool:
    """It ended in mid-play, and nobody entered other totals for it."""
    return played.begun and not played.over and played.scores() == scores


def _worst_take(rounds: Sequence[NimmtRound | PileCount]) -> Highlight | None:
    most, worst = 0, None
    for number, played in enumerate(rounds, start=1):
        for play in played.plays():
            if play.player and cost(play.taken) > most:
                most = cost(play.taken)
                worst = Text(
                    "{player} took {heads} with the {card} in round {round}.",
                    player=Name(play.player),
                    heads=heads(most),
                    card=play.card,
                    round=number,
                )
    return Highlight(Text("Worst take"), worst) if worst else None


def _cleanest_round(closed: Sequence[Mapping[str, int]]) -> Highlight | None:
    if not closed:
        return None
    fewest = min(min(scores.values()) for scores in closed)
    rounds: dict[str, list[int]] = defaultdict(list)
    for number, scores in enumerate(closed, start=1):
        for player, score in scores.items():
            if score == fewest:
                rounds[player].append(number)
    most_often_first = sorted(rounds, key=lambda player: -len(rounds[player]))
    who = [_when(player, rounds[player]) for player in most_often_first[:MOST_NAMED]]
    if others := len(most_often_first[MOST_NAMED:]):
        who.append(Plural("{count} other player", "{count} other players", others))
    text = Text("{heads}: {who}.", heads=heads(fewest), who=all_of(who))
    return Highlight(Text("Cleanest round"), text)


def _when(player: str, rounds: list[int]) -> Words:
    if len(rounds) == 1:
        return Text("{player} in round {round}", player=Name(player), round=rounds[0])
    return Text("{player} in {rounds} rounds", player=Name(player), rounds=len(rounds))
