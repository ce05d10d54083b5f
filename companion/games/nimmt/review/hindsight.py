"""A finished round, taken apart into what each player knew at each choice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.games.nimmt.board import FULL_ROW, Rows, TrickCard
from companion.games.nimmt.computer.position import Position, Trick, rows_before
from companion.games.nimmt.placing import fitting_rows, place


@dataclass(frozen=True)
class KnownRound:
    """Ten tricks in which every card has its owner."""

    players: tuple[str, ...]
    tricks: tuple[Trick, ...]
    last_rows: Rows
    in_turn: bool
    both_ends: bool
    highest_card: int

    def in_placing_order(self, trick: Trick) -> Trick:
        if self.in_turn:
            return trick
        return tuple(sorted(trick, key=lambda play: play.card))


@dataclass(frozen=True)
class Occasion:
    """One card of one trick."""

    trick: int
    play: TrickCard
    #: What its player knew on choosing the card, and on choosing a row, if they did.
    for_card: Position
    for_row: Position | None
    #: Whether it took a row, as every other card of the hand would have.
    is_forced: bool


def occasions(known: KnownRound) -> Iterator[Occasion]:
    """Trick by trick, in the order in which the cards were placed."""
    tricks = [known.in_placing_order(trick) for trick in known.tricks]
    plays = [play for trick in tricks for play in trick]
    rows = known.last_rows
    for play in reversed(plays):
        rows = rows_before(play, rows)
    for done, trick in enumerate(tricks):
        opening = rows
        for placed, play in enumerate(trick):
            assert play.player
            assert play.row
            still_held = plays[done * len(trick) :]
            hand = sorted(
                each.card for each in still_held if each.player == play.player
            )
            position = Position(
                players=known.players,
                player=play.player,
                hand=tuple(hand),
                rows=opening,
                tricks=tuple(tricks[:done]),
                in_turn=known.in_turn,
                both_ends=known.both_ends,
                highest_card=known.highest_card,
            )
            if known.in_turn:
                position = replace(position, rows=rows, trick=trick[:placed])
            fitting = fitting_rows(rows, play.card, known.both_ends)
            for_row = None
            if len(fitting) != 1:
                for_row = _before_the_row(position, rows, trick, placed)
            is_forced = bool(play.taken) and _must_take(position, trick)
            yield Occasion(done + 1, play, position, for_row, is_forced)
            rows = place(rows, play.card, play.row, fits=bool(fitting)).rows


def _before_the_row(
    position: Position, rows: Rows, trick: Trick, placed: int
) -> Position:
    face_up = trick[placed : placed + 1] if position.in_turn else trick[placed:]
    waiting = tuple(TrickCard(play.card, play.player) for play in face_up)
    hand = tuple(card for card in position.hand if card != trick[placed].card)
    return replace(position, hand=hand, rows=rows, trick=trick[:placed] + waiting)


def _must_take(position: Position, trick: Trick) -> bool:
    """Against the cards that the others did play."""
    others = [play for play in trick if play.player != position.player]
    for card in position.hand:
        rows = position.rows
        for play in others:
            if not position.in_turn and play.card < card:
                rows = _placed_again(rows, play, position.both_ends)
        fitting = fitting_rows(rows, card, position.both_ends)
        if any(len(rows[number - 1]) < FULL_ROW for number in fitting):
            return False
    return True


def _placed_again(rows: Rows, play: TrickCard, both_ends: bool) -> Rows:
    """Where it has a choice, a card goes to the row that it did go to."""
    assert play.row
    fitting = fitting_rows(rows, play.card, both_ends)
    row = fitting[0] if fitting and play.row not in fitting else play.row
    return place(rows, play.card, row, fits=bool(fitting)).rows
