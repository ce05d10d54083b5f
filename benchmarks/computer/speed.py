"""How fast the computer thinks, and what that costs the people at its table."""

import time
from random import Random
from statistics import median

from benchmarks.computer.positions import FIRST_CARD, PLAYERS, strong_move
from benchmarks.figures import Figure
from benchmarks.terminal import on_a_terminal
from companion.engine.inputs import Card, Input
from companion.games.nimmt.board import CARDS, TRICKS
from companion.games.nimmt.computer.levels import STRONG_DEALS
from companion.games.setup import make_setup

TURNS, ROUNDS_IN_A_TURN, TAPS = 20, 10, 80
LEAST_SPEED_UP, MOST_TAP_TIMES, SLOWEST_TAP, MOST_MEGABYTES = 200, 20, 1.2, 130
SETUP = make_setup("6nimmt", PLAYERS)


def measure(share: float) -> list[Figure]:
    return [tricks_a_second(share), *_at_the_table(share)]


def tricks_a_second(share: float) -> Figure:
    """By processor time, with the two sides taking turns."""
    by_rules, ahead, luck = [], [], Random(0)
    tricks_ahead = len(FIRST_CARD.hand) * STRONG_DEALS * TRICKS
    for _ in range(max(3, round(TURNS * share))):
        began = time.process_time()
        for _ in range(ROUNDS_IN_A_TURN):
            _play_by_the_rules(luck)
        halfway = time.process_time()
        strong_move()
        by_rules.append(ROUNDS_IN_A_TURN * TRICKS / (halfway - began))
        ahead.append(tricks_ahead / (time.process_time() - halfway))
    fast, slow = median(ahead), median(by_rules)
    return Figure(
        "Tricks a second, the look-ahead against the rules",
        f"{fast:,.0f} against {slow:,.0f}: {fast / slow:.0f}",
        f"at least {LEAST_SPEED_UP}",
        fast >= LEAST_SPEED_UP * slow,
    )


def _play_by_the_rules(luck: Random) -> None:
    """The round alone, with no match or journal around it, and no thought."""
    played, deck = SETUP.deal(PLAYERS, 1, None), luck.sample(list(CARDS), len(CARDS))
    while not played.over:
        choices = played.prompt().choices
        action = choices[0].action if choices else Card(deck.pop())
        played, _ = played.play(Input(action))


def _at_the_table(share: float) -> list[Figure]:
    one_thread = {"OPENBLAS_NUM_THREADS": "1"}  # as the command sets it
    with on_a_terminal("benchmarks.computer.measured_table", env=one_thread) as table:
        *times, megabytes = table.order(max(5, round(TAPS * share)))
    usual, meanwhile, move = (1000 * median(seconds) for seconds in times)
    return [
        Figure(
            "A strong first move, against a tap's time to the screen",
            f"{move:.0f} ms against {usual:.1f} ms: {move / usual:.1f}",
            f"at most {MOST_TAP_TIMES}",
            move <= MOST_TAP_TIMES * usual,
        ),
        Figure(
            "Tap to screen while a computer thinks, against otherwise",
            f"{meanwhile:.1f} ms against {usual:.1f} ms: {meanwhile / usual:.2f}",
            f"at most {SLOWEST_TAP}",
            meanwhile <= SLOWEST_TAP * usual,
        ),
        Figure(
            "Most memory with the dashboard and three strong computers",
            f"{megabytes:.0f} MB",
            f"under {MOST_MEGABYTES} MB",
            megabytes < MOST_MEGABYTES,
        ),
    ]
