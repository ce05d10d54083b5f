"""The minds of Inchiki's computer, away from any table."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from benchmarks.computer import inchiki_opponents as opponents
from benchmarks.computer.inchiki_strength import FOUR_NUMBERS, mean_score
from companion.engine.levels import Level
from companion.games.inchiki.computer.levels import accuses, play
from companion.games.inchiki.computer.position import InchikiPosition
from companion.games.inchiki.turns import PastTurn
from companion.games.inchiki.verdicts import Verdict

SEEDS = range(60)
POSITION = InchikiPosition(
    hand=("1", "2", "3", "ant"),
    player="Ana",
    judge="Ben",
    instruction=2,
    held={"Ana": 4, "Ben": 4, "Cy": 4},
    enrolled=FOUR_NUMBERS,
)


def bluffs(position):
    plays = (play(position, Level.STRONG, seed) for seed in SEEDS)
    return sum(set(cards) - {"2"} != set() for cards in plays) / len(SEEDS)


def accusations(position):
    return sum(accuses(position, Level.STRONG, seed) for seed in SEEDS) / len(SEEDS)


def after(cards, verdict):
    turns = (PastTurn("Ana", "Ben", 2, 4, cards, verdict),) * 6
    return replace(POSITION, earlier_rounds=turns)


@pytest.mark.parametrize("level", Level)
def test_it_never_fouls_nor_cheats_to_go_out_and_goes_out_when_it_can(level):
    luck = Random(0)
    for seed in range(300):
        hand = tuple(luck.choices(["1", "2", "2", "3", "ant"], k=luck.randint(1, 5)))
        position = replace(POSITION, hand=hand, enrolled=luck.choice([{}, {"9": 1}]))

        cards = play(position, level, seed)

        assert Counter(cards) <= Counter(hand)
        assert len(cards) - cards.count("2") <= 1
        assert (len(cards) == len(hand)) == (set(hand) == {"2"})


@pytest.mark.parametrize("enrolled", [{}, {"9": 1}, {"2": 2, "ant": 1}])
def test_it_can_call_when_the_count_or_the_enrolled_deck_is_wrong(enrolled):
    position = replace(POSITION, enrolled=enrolled, face_down=9, discards=("2",) * 20)

    assert accuses(position, Level.STRONG, seed=0)


def test_it_bluffs_a_trusting_judge_and_not_a_suspicious_one():
    assert bluffs(after(("2", "2"), Verdict.HONEST)) > 0.8
    assert bluffs(after(("2", "2"), Verdict.WRONGLY_ACCUSED)) < 0.2


def test_against_a_stranger_the_same_hand_is_played_both_ways():
    assert 0 < bluffs(replace(POSITION, hand=("1", "2", "3", "3"))) < 1


def test_it_accuses_a_known_bluffer_and_trusts_an_honest_player():
    bluffer = after(("2", "ant"), Verdict.ANT_SLIPPED)
    honest = after(("2",), Verdict.HONEST)

    assert accusations(replace(bluffer, face_down=2)) > 0.9
    assert accusations(replace(honest, face_down=1)) < 0.1


def test_it_takes_the_decks_make_up_from_the_enrolled_cards():
    judging = replace(POSITION, face_down=1)

    assert accusations(replace(judging, enrolled={"1": 34, "2": 1})) == 1
    assert accusations(replace(judging, enrolled={"1": 20, "2": 15})) < 0.5


def test_strong_outscores_a_player_who_counts_the_cards():
    counter = opponents.InchikiPlayer(opponents.bluffing(0.5, 0.5), opponents.counting)

    assert mean_score(opponents.computer(Level.STRONG), counter, 32, "test").low > 0
