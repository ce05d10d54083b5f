"""From judged plays to what the deal was worth, what choices cost, and what was luck.

The look-ahead plays a hand's later cards by a fixed habit, which the best cards beat.
So it expects too much of every hand, and everybody would seem lucky. A round shows by
how much: it is what the best choices gained over the habit's. One hand's gains are too
few to go by, so the whole table's are taken off all hands, in proportion.
"""

from collections.abc import Iterable, Sequence

from companion.engine.review import Account
from companion.games.nimmt.review.judging import JudgedPlay


def account_of(rounds: Iterable[Sequence[JudgedPlay]], player: str) -> Account:
    taken, deal, choices = 0, 0.0, 0.0
    for plays in rounds:
        own = [play for play in plays if play.player == player]
        taken += sum(play.taken for play in own)
        choices += sum(play.loss for play in own)
        if by_habit := _expected_by_habit(own):
            deal += by_habit * _left_by_good_play(plays)
    return Account(taken, deal, choices)


def _expected_by_habit(plays: Sequence[JudgedPlay]) -> float:
    return sum(play.card.by_habit for play in plays if play.occasion.trick == 1)


def _left_by_good_play(plays: Sequence[JudgedPlay]) -> float:
    """The share of what the habit expects. No hand can expect less than nothing."""
    gained = sum(play.gain_over_habit for play in plays)
    return max(0, 1 - gained / _expected_by_habit(plays))
