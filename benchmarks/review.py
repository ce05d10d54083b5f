"""The review of 6 nimmt!, on simulated players of known strength."""

import time
from collections.abc import Iterator, Sequence
from random import Random

from benchmarks.computer.intervals import ratio_of
from benchmarks.computer.nimmt_opponents import NimmtPlayer, at_random, computer, greedy
from benchmarks.computer.nimmt_rounds import LIMIT, SimulatedRound, Variant
from benchmarks.figures import Figure
from companion.engine.levels import Level
from companion.games.nimmt.review import REVIEWER
from companion.games.nimmt.review.accounts import account_of
from companion.games.nimmt.review.findings import RoundFindings
from companion.games.nimmt.review.hindsight import KnownRound
from companion.games.nimmt.review.judging import JudgedPlay, judge_round, outlook_on

GAMES, TIMED_ROUNDS, RECHECKED_MISTAKES = 80, 10, 1000
#: The weakest first.
KINDS: dict[str, NimmtPlayer] = {
    "random": at_random,
    "greedy": greedy,
    "normal": computer(Level.NORMAL),
    "strong": computer(Level.STRONG),
}
FOUR = Variant(seats=len(KINDS))
#: The rounds of one game, with the players named by their kind's place in `KINDS`.
ReviewedGame = list[tuple[JudgedPlay, ...]]


def measure(share: float) -> Iterator[Figure]:
    luck = Random(23)
    games = [_game(luck) for _ in range(max(2, round(GAMES * share)))]
    rounds = [each for game in games for each in game]
    yield from _luck(games)
    yield _weakest(games, range(len(KINDS)), "all four")
    # Random play is so weak that the score nearly always shows it too.
    yield _weakest(games, range(1, len(KINDS)), "the three who do not play at random")
    yield _another_seed(rounds)
    yield from _speed(Random(10))


def _round(
    players: Sequence[NimmtPlayer], luck: Random, totals: Sequence[int] = ()
) -> tuple[KnownRound, list[int]]:
    played = SimulatedRound(FOUR, FOUR.shuffled(luck), players, luck, totals)
    totals = played.play()
    known = KnownRound(
        players=tuple(played.totals),
        tricks=tuple(played.tricks),
        last_rows=played.rows,
        in_turn=False,
        both_ends=False,
        highest_card=FOUR.highest_card,
    )
    return known, totals


def _game(luck: Random) -> ReviewedGame:
    totals, rounds = [0] * len(KINDS), []
    while max(totals) <= LIMIT:
        known, totals = _round(list(KINDS.values()), luck, totals)
        rounds.append(judge_round(known))
    return rounds


def _luck(games: list[ReviewedGame]) -> Iterator[Figure]:
    """Of each whole game, as the review reports it, divided by the rounds."""
    rounds = [len(game) for game in games]
    for seat, kind in enumerate(KINDS):
        accounts = [account_of(game, str(seat)) for game in games]
        luck = ratio_of([account.luck for account in accounts], rounds)
        deal = sum(account.deal for account in accounts) / sum(rounds)
        choices = sum(account.choices for account in accounts) / sum(rounds)
        yield Figure(
            f"Luck a round, {kind} player, {sum(rounds)} rounds",
            f"{luck.value:+.2f} ± {luck.margin:.2f} "
            f"(deal {deal:.1f}, choices {choices:.1f})",
            "0",
            luck.low <= 0 <= luck.high,
        )


def _weakest(games: list[ReviewedGame], seats: range, of_whom: str) -> Figure:
    """The first of those seats has the weakest player."""
    by_choices = by_score = 0.0
    for game in games:
        accounts = [account_of(game, str(seat)) for seat in seats]
        by_choices += _names_the_first([each.choices for each in accounts])
        by_score += _names_the_first([each.taken for each in accounts])
    errors, errors_of_score = len(games) - by_choices, len(games) - by_score
    return Figure(
        f"Games that name the weakest of {of_whom}",
        f"{by_choices:g} of {len(games)} by choices, {by_score:g} by the score",
        "half the errors",
        errors_of_score > 0 and errors <= errors_of_score / 2,
    )


def _names_the_first(costs: Sequence[float]) -> float:
    """A tie is shared."""
    return (costs[0] == max(costs)) / costs.count(max(costs))


def _another_seed(rounds: ReviewedGame) -> Figure:
    mistakes = [
        (position, choice)
        for plays in rounds
        for play in plays
        for position, choice in (
            (play.occasion.for_card, play.card),
            (play.occasion.for_row, play.row),
        )
        if position and choice and choice.is_mistake
    ][:RECHECKED_MISTAKES]
    still_worse = 0
    for position, choice in mistakes:
        outlook = outlook_on(position, seed=1)
        still_worse += outlook.own(choice.chosen).sum() > outlook.own(choice.best).sum()
    return Figure(
        "Mistakes that are still worse with another seed",
        f"{still_worse} of {len(mistakes)}",
        "19 in 20",
        still_worse * 20 >= len(mistakes) * 19,
    )


def _speed(luck: Random) -> Iterator[Figure]:
    """By processor time. Playing and reviewing take turns, so both meet one load."""
    playing = singly = 0.0
    rounds = []
    for _ in range(TIMED_ROUNDS):
        start = time.process_time()
        known, _ = _round([KINDS["strong"]] * len(KINDS), luck)
        playing += time.process_time() - start
        singly += _seconds_to_review([known])
        rounds.append(known)
    yield Figure(
        "Reviewing a round, against four strong computers playing it",
        f"{singly / playing:.2f} times ({singly / TIMED_ROUNDS:.2f} s)",
        "at most 1",
        singly <= playing,
    )
    growth = _seconds_to_review(rounds) / (singly / TIMED_ROUNDS)
    yield Figure(
        "Reviewing ten rounds, against one",
        f"{growth:.1f} times",
        "at most 12",
        growth <= 12,
    )


def _seconds_to_review(rounds: list[KnownRound]) -> float:
    start = time.process_time()
    findings = [
        RoundFindings(number, known.players, judge_round(known))
        for number, known in enumerate(rounds, start=1)
    ]
    REVIEWER.review(findings, other_games=())
    return time.process_time() - start
