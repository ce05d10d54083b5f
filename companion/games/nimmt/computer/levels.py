"""The three levels: a function each, from a position to a card or a row."""

from random import Random

import numpy as np

from companion.engine.levels import Level
from companion.games.nimmt.board import FULL_ROW, cost
from companion.games.nimmt.computer.habits import Habit, habits_for
from companion.games.nimmt.computer.look_ahead import choices_in, look_ahead
from companion.games.nimmt.computer.many_rows import ManyRows
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.computer.winning import Race, merits
from companion.games.nimmt.placing import fitting_rows

STRONG_DEALS = 1000
#: An easy player does not mind so many bull heads more than it must take.
SHRUGGED_OFF = 4


def choose(position: Position, race: Race, level: Level, seed: int) -> int:
    """A row if a card waits for one, and otherwise a card of the hand."""
    choices = choices_in(position)
    if len(choices) == 1:
        return choices[0]
    if level is Level.STRONG:
        outlook = look_ahead(position, STRONG_DEALS, seed)
        return choices[int(merits(position, outlook, race).argmax())]
    if position.unplaced:
        card = position.unplaced[0].card
        return min(choices, key=lambda row: _price(position, card, row))
    if level is Level.NORMAL:
        return _wary_card(position)
    return _any_harmless_card(position, seed)


def _any_harmless_card(position: Position, seed: int) -> int:
    """As a child plays: never into a big take that can be seen, but with no plan."""
    prices = {card: _least_price(position, card) for card in sorted(position.hand)}
    bearable = min(prices.values()) + SHRUGGED_OFF
    harmless = [card for card, price in prices.items() if price <= bearable]
    # Of Random's methods, only this one is promised to stay the same.
    return harmless[int(Random(seed).random() * len(harmless))]


def _wary_card(position: Position) -> int:
    habits = habits_for(len(position.players), position.in_turn, position.highest_card)
    rows = ManyRows.of([position.rows], position.both_ends)
    hand = np.array(sorted(position.hand), np.uint8)[:, None]
    card, _ = habits.pick(rows, hand, np.array([Habit.WARY], np.uint8))
    return int(card[0])


def _least_price(position: Position, card: int) -> int:
    fitting = fitting_rows(position.rows, card, position.both_ends)
    rows = fitting or range(1, len(position.rows) + 1)
    return min(_price(position, card, row) for row in rows)


def _price(position: Position, card: int, number: int) -> int:
    row = position.rows[number - 1]
    fits = bool(fitting_rows(position.rows, card, position.both_ends))
    return 0 if fits and len(row) < FULL_ROW else cost(row)
