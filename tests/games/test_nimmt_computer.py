"""The minds of 6 nimmt!'s computer, away from any table."""

from itertools import chain
from random import Random

import numpy as np
import pytest

from benchmarks.computer import nimmt_opponents as opponents
from benchmarks.computer.nimmt_rounds import SimulatedRound, Variant
from benchmarks.computer.nimmt_strength import heads_ratio
from companion.engine.inputs import Card, Input
from companion.engine.levels import Level
from companion.games.nimmt.board import TRICKS, TrickCard, cost
from companion.games.nimmt.computer.guessing import Guess, Shuffler
from companion.games.nimmt.computer.habits import Habit, habits_for
from companion.games.nimmt.computer.levels import choose
from companion.games.nimmt.computer.look_ahead import look_ahead
from companion.games.nimmt.computer.many_rows import ManyRows
from companion.games.nimmt.computer.playing_out import (
    ManyHands,
    play_in_turn,
    play_together,
)
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.computer.winning import Race
from companion.games.setup import make_setup

VARIANTS = [
    Variant(seats=2, tactics=True, both_ends=True),
    Variant(seats=3, in_turn=True, tactics=True),
    Variant(seats=4),
    Variant(seats=5, in_turn=True, both_ends=True),
    Variant(seats=10, both_ends=True),
]
FAR_FROM_THE_END = Race(dict.fromkeys("0123456789", 0), limit=66)
first_card = opponents.with_cheapest_row(lambda position, _luck: position.hand[0])


def simulated(variant, player, seed, tricks=0):
    luck = Random(seed)
    played = SimulatedRound(
        variant, variant.shuffled(luck), [player] * variant.seats, luck
    )
    for _ in range(tricks):
        played.play_trick()
    return played


def by_the_rules(variant, dealt):
    """The game's own round, with each hand played in order and the cheapest rows."""
    variants = ["tactics"] * variant.tactics + ["professional"] * variant.both_ends
    options = {
        "turns": "in-turn" if variant.in_turn else "together",
        "variant": "+".join(variants) or "standard",
    }
    setup = make_setup("6nimmt", [f"P{name}" for name in dealt.hands], options)
    played = setup.deal(setup.players, 1, None)
    tricks = zip(*dealt.hands.values(), strict=True)
    cards = chain(*dealt.rows, *tricks)
    while not played.over:
        choices = played.prompt().choices
        cheapest = min(choices, key=lambda choice: choice.note.heads, default=None)
        action = cheapest.action if cheapest else Card(str(next(cards)))
        played, _ = played.play(Input(action))
    return played


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_many_tables_at_once_score_as_one_does_by_the_rules(variant):
    rounds = [simulated(variant, first_card, seed) for seed in range(20)]
    rows = ManyRows.of([each.rows for each in rounds], variant.both_ends)
    hands = np.array([list(each.hands.values()) for each in rounds], np.uint8)
    seats = [ManyHands(hand, np.zeros_like(hand)) for hand in hands.transpose(1, 2, 0)]
    habits = habits_for(variant.seats, variant.in_turn, variant.highest_card)

    if variant.in_turn:
        taken = play_in_turn(rows, seats, habits, first=0)
    else:
        taken = play_together(rows, seats, habits)

    ended = [by_the_rules(variant, each) for each in rounds]
    assert taken.T.tolist() == [list(each.scores().values()) for each in ended]
    assert rows.last.T.tolist() == [[row[-1] for row in each.rows] for each in ended]
    assert rows.heads.T.tolist() == [list(map(cost, each.rows)) for each in ended]
    assert taken.T.tolist()[:5] == [each.play() for each in rounds[:5]]


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_rows_that_each_player_saw_are_worked_out_backwards(variant):
    seen = {}

    def remembering(position, race, luck):
        choice = opponents.at_random(position, race, luck)
        if not position.unplaced:
            seen[choice] = position.rows
        return choice

    position = simulated(variant, remembering, seed=1, tricks=TRICKS).position("0")

    assert {play.card: rows for play, rows in position.choices_made()} == seen


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_a_guessed_deal_gives_each_unseen_card_to_one_hand_at_most(variant):
    position = simulated(variant, opponents.greedy, seed=2, tricks=4).position("1")
    habits = habits_for(variant.seats, variant.in_turn, variant.highest_card)

    seats = Guess(position, habits).deal(50, Shuffler(0))

    for deal in np.concatenate([seat.cards for seat in seats]).T.tolist():
        assert len(set(deal)) == (variant.seats - 1) * 6
        assert set(deal) <= set(position.unseen())


def test_greedy_players_are_found_out_and_random_ones_are_not_taken_for_them():
    def share_thought_greedy(player):
        habits, shares = habits_for(4, False, 104), []
        for seed in range(5):
            position = simulated(Variant(), player, seed, tricks=6).position("0")
            seats = Guess(position, habits).deal(100, Shuffler(0))
            shares += [(seat.habits == Habit.GREEDY).mean() for seat in seats]
        return np.mean(shares)

    assert share_thought_greedy(opponents.greedy) > 0.7
    assert share_thought_greedy(opponents.at_random) < 0.2


def test_the_same_seed_gives_the_same_outlook_on_every_machine():
    rows = ((12, 14, 15), (37,), (43, 44, 50, 55, 56), (58, 61))
    position = Position(("A", "B", "C"), "B", (3, 38, 57, 100), rows)

    def sums(seed):
        return look_ahead(position, 2000, seed).taken.sum(axis=2, dtype=int).tolist()

    assert sums(seed=7) == [
        [21589, 23042, 41338, 14828],
        [15222, 14484, 5053, 17642],
        [15998, 15593, 5274, 19014],
    ]
    assert sums(seed=8) != sums(seed=7)


def test_each_row_is_tried_with_the_rest_of_the_trick_placed_after_it():
    rows = ((10, 11, 20, 22, 30), (41,), (42, 43), (90, 99))
    trick = (TrickCard(1, "0"), TrickCard(31, None))
    position = Position(("0", "1"), "0", (), rows, trick=trick)

    outlook = look_ahead(position, deals=1, seed=0)

    assert outlook.taken[:, :, 0].tolist() == [[19, 1, 2, 8], [0, 19, 19, 19]]


def test_near_the_end_it_pays_a_bull_head_to_win_the_game():
    """Taking row 1 spares the leader. Any other leaves it full for them."""
    rows = ((2, 3, 4, 6, 7), (40, 44), (50, 55), (88, 99))
    trick = (
        TrickCard(1, "0"),
        TrickCard(8, "1"),
        TrickCard(100, "2"),
        TrickCard(101, "3"),
    )
    position = Position(("0", "1", "2", "3"), "0", (), rows, trick=trick)
    close = Race({"0": 20, "1": 24, "2": 70, "3": 50}, limit=66)

    assert choose(position, FAR_FROM_THE_END, Level.STRONG, seed=0) == 1
    assert choose(position, close, Level.STRONG, seed=0) == 2


def test_easy_never_walks_into_a_big_take_that_it_could_see():
    rows = ((10, 11, 20, 22, 30), (41,), (60,), (90,))
    position = Position(("0", "1"), "0", (31, 32, 50, 70, 95), rows)

    played = {choose(position, FAR_FROM_THE_END, Level.EASY, s) for s in range(40)}

    assert played == {50, 70, 95}


def test_normal_beats_easy_and_easy_beats_chance():
    easy, normal = opponents.computer(Level.EASY), opponents.computer(Level.NORMAL)

    assert heads_ratio(normal, easy, Variant(), 60, "test").high < 1
    assert heads_ratio(easy, opponents.at_random, Variant(), 60, "test").high < 1
