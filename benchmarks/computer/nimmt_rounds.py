"""Rounds of 6 nimmt! between simulated players, each of whom sees only a position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from benchmarks.computer.nimmt_opponents import NimmtPlayer
from companion.games.nimmt.board import (
    HIGHEST_CARD,
    ROW_COUNT,
    TRICKS,
    Rows,
    TrickCard,
    cost,
)
from companion.games.nimmt.computer.position import Position, Trick
from companion.games.nimmt.computer.winning import Race
from companion.games.nimmt.placing import fitting_rows, place

LIMIT = 66


@dataclass(frozen=True)
class Variant:
    seats: int = 4
    in_turn: bool = False
    tactics: bool = False
    both_ends: bool = False

    @property
    def highest_card(self) -> int:
        return TRICKS * self.seats + ROW_COUNT if self.tactics else HIGHEST_CARD

    def shuffled(self, luck: Random) -> list[int]:
        return luck.sample(range(1, self.highest_card + 1), self.highest_card)


class SimulatedRound:
    """One deal. Seat 1 leads, and the players are named by their seats."""

    def __init__(
        self,
        variant: Variant,
        deck: Sequence[int],
        players: Sequence[NimmtPlayer],
        luck: Random,
        totals: Sequence[int] = (),
    ) -> None:
        self._variant, self._luck = variant, luck
        self._players = {str(seat): player for seat, player in enumerate(players)}
        self.rows: Rows = tuple((card,) for card in deck[:ROW_COUNT])
        cards = iter(deck[ROW_COUNT:])
        self.hands = {
            name: [next(cards) for _ in range(TRICKS)] for name in self._players
        }
        self.totals = dict(
            zip(self._players, totals or [0] * len(players), strict=True)
        )
        self.tricks: list[Trick] = []
        self._trick: list[TrickCard] = []

    def play(self) -> list[int]:
        """Gives each seat's total."""
        while len(self.tricks) < TRICKS:
            self.play_trick()
        return list(self.totals.values())

    def play_trick(self) -> None:
        if self._variant.in_turn:
            for name in self._players:
                self._trick.append(self._card_of(name))
                self._place(self._trick[-1])
        else:
            self._trick = [self._card_of(name) for name in self._players]
            for play in sorted(self._trick, key=lambda play: play.card):
                self._place(play)
        self.tricks.append(tuple(self._trick))
        self._trick = []

    def position(self, name: str) -> Position:
        return Position(
            players=tuple(self._players),
            player=name,
            hand=tuple(self.hands[name]),
            rows=self.rows,
            tricks=tuple(self.tricks),
            trick=tuple(self._trick),
            in_turn=self._variant.in_turn,
            both_ends=self._variant.both_ends,
            highest_card=self._variant.highest_card,
        )

    def _ask(self, name: str) -> int:
        race = Race(dict(self.totals), LIMIT)
        return self._players[name](self.position(name), race, self._luck)

    def _card_of(self, name: str) -> TrickCard:
        card = self._ask(name)
        self.hands[name].remove(card)
        return TrickCard(card, name)

    def _place(self, play: TrickCard) -> None:
        assert play.player
        fitting = fitting_rows(self.rows, play.card, self._variant.both_ends)
        row = fitting[0] if len(fitting) == 1 else self._ask(play.player)
        placed = place(self.rows, play.card, row, fits=bool(fitting))
        self.rows = placed.rows
        self.totals[play.player] += cost(placed.taken)
        self._trick[self._trick.index(play)] = replace(
            play, row=row, taken=placed.taken
        )
