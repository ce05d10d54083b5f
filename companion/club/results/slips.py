"""What is probably a slip in the club's results, and the command that mends it."""

import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations

from companion.club.protocol.reports import Result
from companion.club.results.games import PAPER, ListedGame, State
from companion.club.results.standings import player_key
from companion.language.text import Name, Text, Words

#: What people put between the parts of a name, or leave out.
_BETWEEN_PARTS = re.compile(r"[\s.'・·-]")
#: So that a flood of names cannot keep the club comparing them.
_MOST_ALIKE = 10

_Results = Sequence[tuple[ListedGame, Result]]


def likely_slips(
    games: Sequence[ListedGame], spellings: Mapping[str, str], about: Collection[int]
) -> list[Words]:
    """Those that touch a game with one of the numbers `about`."""
    results = [
        (game, game.report.result)
        for game in games
        if game.state is State.COUNTED and game.report.result
    ]
    return [
        *_entered_twice(results, spellings, about),
        *_seated_twice(results, spellings, about),
        *_spelt_two_ways(results, spellings, about),
    ]


def merge_command(spelling: str, name: str) -> str:
    """Safe to paste into a shell, whatever a table has sent as a name."""
    return shlex.join(["companion", "club", "merge", spelling, name])


def _entered_twice(
    results: _Results, spellings: Mapping[str, str], about: Collection[int]
) -> Iterator[Words]:
    """Totals do repeat over the years, so one of the two must be from paper."""
    last_alike: dict[object, ListedGame] = {}
    for game, result in results:
        totals = frozenset(
            (player_key(name, spellings), score) for name, score, _ in result.placings
        )
        first = last_alike.get((result.game, totals))
        last_alike[result.game, totals] = game
        if first is None or not (first.number in about or game.number in about):
            continue
        if game.source == PAPER and game.night == first.night:
            yield _same_totals(first, game, strike=game)
        elif first.source == PAPER and game.source != PAPER:
            yield _same_totals(first, game, strike=first)


def _same_totals(first: ListedGame, second: ListedGame, strike: ListedGame) -> Words:
    return Text(
        "Games {one} and {other} have the same players and totals. "
        "If they are one game, run: companion club strike {number}",
        one=first.number,
        other=second.number,
        number=strike.number,
    )


def _seated_twice(
    results: _Results, spellings: Mapping[str, str], about: Collection[int]
) -> Iterator[Words]:
    for game, result in results:
        if game.number not in about:
            continue
        seated: dict[str, str] = {}
        for name, _score, _place in result.placings:
            other = seated.setdefault(player_key(name, spellings), name)
            if other != name:
                yield Text(
                    "{one} and {other} both played game {number}, but count as one "
                    "player, with the better place. If they were merged by mistake, "
                    "use `companion club unmerge`.",
                    one=Name(other),
                    other=Name(name),
                    number=game.number,
                )


def _spelt_two_ways(
    results: _Results, spellings: Mapping[str, str], about: Collection[int]
) -> Iterator[Words]:
    names: dict[str, str] = {}
    games_of = defaultdict[str, set[int]](set)
    for game, result in results:
        for name, _score, _place in result.placings:
            key = player_key(name, spellings)
            names.setdefault(key, spellings.get(key, name))
            games_of[key].add(game.number)
    alike = defaultdict[str, list[str]](list)
    for key in names:
        alike[_BETWEEN_PARTS.sub("", key)].append(key)
    for keys in alike.values():
        for one, other in combinations(keys[:_MOST_ALIKE], 2):
            have_met = games_of[one] & games_of[other]
            if not have_met and any(
                n in about for n in games_of[one] | games_of[other]
            ):
                yield Text(
                    "{one} and {other} count as two players. If they are one, run: "
                    "{command}",
                    command=merge_command(names[other], names[one]),
                    one=names[one],
                    other=names[other],
                )
