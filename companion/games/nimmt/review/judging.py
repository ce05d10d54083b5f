"""Weighing each choice with the computer's look-ahead."""

from dataclasses import dataclass
from math import sqrt
from zlib import crc32

from companion.engine.levels import Level
from companion.games.nimmt.board import cost
from companion.games.nimmt.computer.levels import choose
from companion.games.nimmt.computer.look_ahead import Outlook, choices_in, look_ahead
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.computer.winning import Race
from companion.games.nimmt.review.hindsight import KnownRound, Occasion, occasions

DEALS = 800
#: A difference is clear from this many standard errors, and this many bull heads.
CLEAR_ERRORS, CLEAR_HEADS = 3, 1


@dataclass(frozen=True)
class Judgement:
    """Of one choice of a card or a row, in bull heads."""

    chosen: int
    best: int
    loss: float = 0
    is_mistake: bool = False
    #: For the rest of the round, after that choice and after the habit's.
    expected: float = 0
    by_habit: float = 0
    #: How far the best choice is ahead of every other, where that is clear.
    lead: float = 0


@dataclass(frozen=True)
class JudgedPlay:
    """One card that was played, and any row that was chosen for it, judged."""

    occasion: Occasion
    card: Judgement
    row: Judgement | None

    @property
    def player(self) -> str:
        return self.occasion.for_card.player

    @property
    def taken(self) -> int:
        return cost(self.occasion.play.taken)

    @property
    def row_loss(self) -> float:
        """A row is held against a player only if it was clearly the wrong one."""
        return self.row.loss if self.row and self.row.is_mistake else 0

    @property
    def loss(self) -> float:
        return self.card.loss + self.row_loss

    @property
    def is_mistake(self) -> bool:
        return self.card.is_mistake or self.row_loss > 0

    @property
    def row_is_at_fault(self) -> bool:
        """Whether the row was a worse mistake than the card."""
        return self.row_loss > (self.card.loss if self.card.is_mistake else 0)

    @property
    def gain_over_habit(self) -> float:
        """What choosing well here saves, against the look-ahead's habit."""
        choices = [self.card, self.row] if self.row else [self.card]
        return self.loss + sum(choice.by_habit - choice.expected for choice in choices)


def judge_round(known: KnownRound, seed: int = 0) -> tuple[JudgedPlay, ...]:
    return tuple(_judge_play(occasion, seed) for occasion in occasions(known))


def _judge_play(occasion: Occasion, seed: int) -> JudgedPlay:
    play, row = occasion.play, None
    if occasion.for_row and play.row:
        row = judge(occasion.for_row, play.row, seed)
    return JudgedPlay(occasion, judge(occasion.for_card, play.card, seed), row)


def judge(position: Position, chosen: int, seed: int = 0) -> Judgement:
    """It sees the position alone, so nothing that came later can sway it."""
    if len(choices_in(position)) == 1:
        return Judgement(chosen, best=chosen)
    outlook = outlook_on(position, seed)
    expected = {each: int(outlook.own(each).sum()) / DEALS for each in outlook.choices}
    best, second, *_ = sorted(
        expected, key=lambda each: (expected[each], each != chosen)
    )
    lead = expected[second] - expected[best]
    return Judgement(
        chosen,
        best,
        loss=expected[chosen] - expected[best],
        is_mistake=_is_clearly_worse(outlook, chosen, best),
        expected=expected[chosen],
        by_habit=expected[choose(position, Race({}, None), Level.NORMAL, seed)],
        lead=lead if _is_clearly_worse(outlook, second, best) else 0,
    )


def outlook_on(position: Position, seed: int) -> Outlook:
    """Each position has deals of its own, so that their errors do not add up."""
    cards = bytes([*position.hand, *(card for row in position.rows for card in row)])
    return look_ahead(position, DEALS, crc32(cards, seed))


def _is_clearly_worse(outlook: Outlook, worse: int, better: int) -> bool:
    more = outlook.own(worse) - outlook.own(better)
    mean = int(more.sum()) / DEALS
    variance = int((more * more).sum()) / DEALS - mean * mean
    return mean >= CLEAR_HEADS and mean > CLEAR_ERRORS * sqrt(variance / DEALS)
