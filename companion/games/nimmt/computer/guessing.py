"""Guessing the others' hands, and their habits, from the cards that they have played.

Each player is taken to follow one habit some of the time, and otherwise to play any
card. A card that was played by habit shows that the hand held none that the habit likes
better. Bayes' rule then weighs every such story, in whole numbers.
"""

from dataclasses import dataclass
from itertools import accumulate
from math import comb

import numpy as np

from companion.games.nimmt.computer.habits import Habit, Habits, Shorts
from companion.games.nimmt.computer.many_rows import Bytes, ManyRows, ones_where
from companion.games.nimmt.computer.playing_out import ManyHands
from companion.games.nimmt.computer.position import Position

#: A set of cards, with the bit of each card's number set.
CardSet = int

ALWAYS = 32
SHORTS = 2**16
# The unseen cards are sorted by these bits, then by a random number, then by card.
DEALT, RULED_OUT, CARD_BITS = np.uint32(2**25), np.uint32(2**24), 8


@dataclass(frozen=True)
class Temper:
    """A kind of player."""

    habit: Habit
    #: How many of `ALWAYS` cards are played by the habit.
    steadiness: int
    #: How common the kind is taken to be, before any card is seen.
    share: int


TEMPERS = (
    Temper(Habit.ANY, 0, share=2),
    Temper(Habit.GREEDY, 16, share=2),
    Temper(Habit.GREEDY, 31, share=3),
    Temper(Habit.WARY, 16, share=3),
    Temper(Habit.WARY, 28, share=2),
)


@dataclass(frozen=True)
class Story:
    """One way to explain a player's cards so far."""

    temper: Temper
    #: The unseen cards that the player cannot hold, if it is true.
    ruled_out: CardSet
    weight: int


class Shuffler:
    """Random numbers from PCG64, whose raw stream NumPy promises never to change."""

    def __init__(self, seed: int) -> None:
        self._stream = np.random.PCG64(seed)

    def shorts(self, lines: int, columns: int) -> Shorts:
        count = lines * columns
        raw = self._stream.random_raw(count // 4 + 1).astype("<u8", copy=False)
        return raw.view("<u2")[:count].reshape(lines, columns)


class Guess:
    """What one player can believe of the other hands. It deals hands that fit."""

    def __init__(self, position: Position, habits: Habits) -> None:
        self._unseen = np.array(position.unseen(), np.uint8)
        liked_better = _liked_better(position, habits)
        unseen = _as_set(position.unseen())
        self._others = []
        for other in position.others:
            held = position.cards_held(other)
            stories = [
                story
                for temper in TEMPERS
                for story in _stories(temper, liked_better[other], unseen, held)
            ]
            self._others.append(_Opponent(stories, held, self._unseen))

    def deal(self, deals: int, shuffler: Shuffler) -> list[ManyHands]:
        """The other seats, clockwise."""
        marked = np.tile(self._unseen.astype(np.uint32), (deals, 1))
        seats = []
        for other in self._others:
            ruled_out, habits = other.imagine(deals, shuffler)
            luck = shuffler.shorts(*marked.shape).astype(np.uint32) << CARD_BITS
            order = marked | luck | ruled_out * RULED_OUT
            hand = np.sort(order, axis=1)[:, : other.held]
            if other.held:
                marked |= (order <= hand[:, -1:]) * DEALT
            seats.append(ManyHands(hand.T.astype(np.uint8, order="C"), habits))
        return seats


class _Opponent:
    """The stories of one player, as arrays to draw from."""

    def __init__(self, stories: list[Story], held: int, unseen: Bytes) -> None:
        self.held = held
        bounds = list(accumulate(story.weight for story in stories))
        self._bounds = np.array([bound * SHORTS // bounds[-1] for bound in bounds])
        self._habit = np.array([story.temper.habit for story in stories], np.uint8)
        self._steadiness = np.array([story.temper.steadiness for story in stories])
        packed = b"".join(story.ruled_out.to_bytes(16, "little") for story in stories)
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), bitorder="little")
        self._ruled_out = bits.reshape(len(stories), -1).take(unseen, axis=1)

    def imagine(self, deals: int, shuffler: Shuffler) -> tuple[Bytes, Bytes]:
        """For each deal: the cards that are ruled out, and the habit of each play."""
        story = np.searchsorted(self._bounds, shuffler.shorts(1, deals)[0], "right")
        is_steady = shuffler.shorts(self.held, deals) % ALWAYS < self._steadiness[story]
        return self._ruled_out[story], self._habit[story] * ones_where(is_steady)


@dataclass(frozen=True)
class _PastPlay:
    card: int
    #: For each habit, the cards that it would have played sooner.
    liked_better: dict[Habit, CardSet]


def _liked_better(position: Position, habits: Habits) -> dict[str, list[_PastPlay]]:
    """The plays of each other player, the latest first."""
    past: dict[str, list[_PastPlay]] = {other: [] for other in position.others}
    choices = [made for made in position.choices_made() if made[0].player in past]
    if not choices:
        return past
    rows = ManyRows.of([rows for _, rows in choices], position.both_ends)
    deck = np.arange(position.highest_card + 1, dtype=np.uint8)[:, None]
    played = [play.card for play, _ in choices], range(len(choices))
    sooner = {}
    for habit in Habit:
        by_habit = np.full(len(choices), habit, np.uint8)
        reluctance = habits.reluctance(rows, deck.repeat(len(choices), 1), by_habit)
        is_sooner = (reluctance < reluctance[played]).T
        sooner[habit] = np.packbits(is_sooner, axis=1, bitorder="little")
    for index, (play, _) in enumerate(choices):
        assert play.player
        sets = {
            habit: int.from_bytes(sooner[habit][index].tobytes(), "little")
            for habit in Habit
        }
        past[play.player].append(_PastPlay(play.card, sets))
    return past


def _stories(
    temper: Temper, plays: list[_PastPlay], unseen: CardSet, held: int
) -> list[Story]:
    weights = {0: temper.share}
    played_later = 0
    for hand_size, play in enumerate(plays, start=held + 1):
        sooner = play.liked_better[temper.habit]
        before = weights
        by_chance, by_habit = ALWAYS - temper.steadiness, temper.steadiness * hand_size
        weights = {cards: weight * by_chance for cards, weight in before.items()}
        if by_habit and not sooner & played_later:
            for cards, weight in before.items():
                more = cards | sooner & unseen
                weights[more] = weights.get(more, 0) + weight * by_habit
        played_later |= 1 << play.card
    return [
        Story(temper, cards, weight * comb((unseen & ~cards).bit_count(), held))
        for cards, weight in weights.items()
    ]


def _as_set(cards: list[int]) -> CardSet:
    return sum(1 << card for card in cards)
