"""The benchmark's people can still play with the companion."""

import pytest

from benchmarks.people.games import ROUNDS, Sitting
from benchmarks.people.manners import NO_SLIPS


@pytest.mark.parametrize(("game", "has_pads"), [("6nimmt", True), ("inchiki", False)])
def test_people_who_make_no_slip_get_the_right_scores(game, has_pads):
    tally = Sitting(game, has_pads, NO_SLIPS, careful=True).play([0])
    assert (tally.rounds, tally.wrong, tally.extra_taps) == (ROUNDS, 0, 0)


@pytest.mark.parametrize(("game", "has_pads"), [("6nimmt", False), ("inchiki", True)])
def test_people_who_slip_mend_and_finish_their_game(game, has_pads):
    tally = Sitting(game, has_pads, "with a child", careful=True).play([0])
    assert tally.repair_inputs
    assert not tally.stuck
