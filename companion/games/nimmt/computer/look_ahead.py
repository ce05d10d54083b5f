"""What each choice is likely to cost: deal the unseen cards, and play the round out."""

from dataclasses import dataclass

import numpy as np

from companion.games.nimmt.board import ROW_COUNT
from companion.games.nimmt.computer.guessing import Guess, Shuffler
from companion.games.nimmt.computer.habits import Habit, Habits, Integers, habits_for
from companion.games.nimmt.computer.many_rows import Bytes, ManyRows
from companion.games.nimmt.computer.playing_out import (
    ManyHands,
    play_in_turn,
    play_together,
)
from companion.games.nimmt.computer.position import Position
from companion.games.nimmt.placing import fitting_rows

#: So many tables are played at once: few enough to stay in the processor's cache.
TABLES_AT_ONCE = 6000


@dataclass(frozen=True)
class Outlook:
    """The bull heads taken in the rest of the round, after each of a player's choices.

    Every choice meets the same deals, so two are best compared deal by deal.
    """

    #: The cards of the hand, lowest first; or the rows, from 1, for a waiting card.
    choices: tuple[int, ...]
    #: By seat, choice and deal. The player's seat is first, and the others clockwise.
    taken: Bytes

    def own(self, choice: int) -> Integers:
        """What the player takes in each deal."""
        return np.array(self.taken[0, self.choices.index(choice)], np.int64)


def choices_in(position: Position) -> tuple[int, ...]:
    if not position.unplaced:
        return tuple(sorted(position.hand))
    card = position.unplaced[0].card
    fitting = fitting_rows(position.rows, card, position.both_ends)
    return tuple(fitting or range(1, ROW_COUNT + 1))


def look_ahead(position: Position, deals: int, seed: int) -> Outlook:
    """The same arguments give the same outlook on every machine."""
    choices = choices_in(position)
    habits = habits_for(len(position.players), position.in_turn, position.highest_card)
    guess, shuffler = Guess(position, habits), Shuffler(seed)
    at_once = TABLES_AT_ONCE // len(choices)
    batches = []
    for done in range(0, deals, at_once):
        batch = min(at_once, deals - done)
        others = guess.deal(batch, shuffler)
        batches.append(try_choices(position, others, habits))
    return Outlook(choices, np.concatenate(batches, axis=2))


def try_choices(position: Position, others: list[ManyHands], habits: Habits) -> Bytes:
    """Play every choice against these deals, and the player's later cards warily."""
    choices, deals = choices_in(position), others[0].cards.shape[1]
    tables = len(choices) * deals
    rows = ManyRows.of([position.rows], position.both_ends, copies=tables)
    seats = [_own_seat(position, len(choices), deals)]
    for other in others:
        cards, by_habit = (
            np.tile(a, len(choices)) for a in (other.cards, other.habits)
        )
        seats.append(ManyHands(cards, by_habit))
    taken = np.zeros((len(seats), tables), np.uint8)
    chosen_row: Bytes | None = np.array(choices, np.uint8).repeat(deals) - 1
    for seat, card in _waiting_cards(position):
        taken[seat] += rows.place(np.full(tables, card, np.uint8), chosen_row)
        chosen_row = None
    if position.in_turn:
        taken += play_in_turn(rows, seats, habits, first=len(position.unplaced))
    else:
        taken += play_together(rows, seats, habits)
    return taken.reshape(len(seats), len(choices), deals)


def _own_seat(position: Position, choices: int, deals: int) -> ManyHands:
    hand = sorted(position.hand)
    # Each choice of a card has that card first, where the habit ANY finds it.
    hands = [hand[first:] + hand[:first] for first in range(choices)]
    cards = np.array(hands, np.uint8).T.repeat(deals, axis=1)
    habits = np.full_like(cards, Habit.WARY)
    if not position.unplaced:
        habits[0] = Habit.ANY
    return ManyHands(cards, habits)


def _waiting_cards(position: Position) -> list[tuple[int, int]]:
    """Each with its seat. A card that nobody has named goes to a seat that has none."""
    seats = (position.player, *position.others)
    named = {play.player for play in position.trick}
    unnamed = (player for player in seats if player not in named)
    return [
        (seats.index(play.player or next(unnamed)), play.card)
        for play in position.unplaced
    ]
