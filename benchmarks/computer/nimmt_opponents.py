"""Players of 6 nimmt! to measure the computer against. Each gives a card or a row."""

from collections.abc import Callable
from random import Random

import numpy as np

from companion.engine.levels import Level
from companion.games.nimmt.board import FULL_ROW, HIGHEST_CARD, cost
from companion.games.nimmt.computer.habits import habits_for
from companion.games.nimmt.computer.levels import choose
from companion.games.nimmt.computer.look_ahead import choices_in
from companion.games.nimmt.computer.many_rows import ManyRows
from companion.games.nimmt.computer.playing_out import ManyHands, play_together
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.computer.winning import Race
from companion.games.nimmt.placing import fitting_rows, place

NimmtPlayer = Callable[[Position, Race, Random], int]

PLAIN_DEALS = 50


def computer(level: Level) -> NimmtPlayer:
    return lambda position, race, luck: choose(
        position, race, level, luck.getrandbits(64)
    )


def at_random(position: Position, _race: Race, luck: Random) -> int:
    return luck.choice(choices_in(position))


def with_cheapest_row(card: Callable[[Position, Random], int]) -> NimmtPlayer:
    def player(position: Position, _race: Race, luck: Random) -> int:
        if not position.unplaced:
            return card(position, luck)
        waiting = position.unplaced[0].card
        return min(choices_in(position), key=lambda row: _take(position, waiting, row))

    return player


def _take(position: Position, card: int, row: int) -> int:
    fits = bool(fitting_rows(position.rows, card, position.both_ends))
    return cost(place(position.rows, card, row, fits).taken)


def _take_and_gap(position: Position, card: int) -> tuple[int, int]:
    fitting = fitting_rows(position.rows, card, position.both_ends)
    if not fitting:
        return min(map(cost, position.rows)), HIGHEST_CARD
    row = position.rows[fitting[0] - 1]
    gap = min(abs(card - row[0]), abs(card - row[-1]))
    return min(_take(position, card, number) for number in fitting), gap


@with_cheapest_row
def greedy(position: Position, _luck: Random) -> int:
    return min(position.hand, key=lambda card: _take_and_gap(position, card))


@with_cheapest_row
def highest_first(position: Position, _luck: Random) -> int:
    return max(position.hand)


@with_cheapest_row
def shortest_row(position: Position, _luck: Random) -> int:
    """Goes where there is most room, and there as high as it can."""

    def crowding(card: int) -> tuple[int, int]:
        fitting = fitting_rows(position.rows, card, position.both_ends)
        lengths = [len(position.rows[row - 1]) for row in fitting]
        return min(lengths, default=FULL_ROW - 1), -card

    return min(position.hand, key=crowding)


@with_cheapest_row
def plain_look_ahead(position: Position, luck: Random) -> int:
    """Any deals of the unseen cards, played out at random. Only for `together`."""
    hand, others = position.hand, len(position.others)
    if len(hand) == 1:
        return hand[0]
    shuffler = np.random.default_rng(luck.getrandbits(64))
    unseen = np.tile(np.array(position.unseen(), np.uint8), (PLAIN_DEALS, 1))
    dealt = shuffler.permuted(unseen, axis=1).T[: others * len(hand)]
    theirs = np.tile(dealt, len(hand)).reshape(others, len(hand), -1)
    turned = [hand[first:] + hand[:first] for first in range(len(hand))]
    own = np.array(turned, np.uint8).T.repeat(PLAIN_DEALS, axis=1)
    own[1:] = shuffler.permuted(own[1:], axis=0)
    seats = [ManyHands(cards, np.zeros_like(cards)) for cards in (own, *theirs)]
    rows = ManyRows.of([position.rows], position.both_ends, copies=own.shape[1])
    habits = habits_for(others + 1, False, position.highest_card)
    taken = play_together(rows, seats, habits).reshape(others + 1, len(hand), -1)
    means = taken.mean(axis=2)
    return hand[int((means[0] - means[1:].mean(axis=0)).argmin())]
