"""All that a player may know when they must choose."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.games.nimmt.board import HIGHEST_CARD, Rows, TrickCard

Trick = tuple[TrickCard, ...]


@dataclass(frozen=True)
class Position:
    """One player's own hand, and the cards that the whole table has seen."""

    #: Those who are still in the round, in seat order.
    players: tuple[str, ...]
    player: str
    #: Without a card that waits for its row.
    hand: tuple[int, ...] = field(repr=False)
    rows: Rows
    #: The round's finished tricks.
    tricks: tuple[Trick, ...] = ()
    #: The cards of the trick under way that lie face up, placed or not.
    trick: Trick = ()
    in_turn: bool = False
    both_ends: bool = False
    highest_card: int = HIGHEST_CARD

    @property
    def others(self) -> tuple[str, ...]:
        """Clockwise from the player."""
        seat = self.players.index(self.player)
        return self.players[seat + 1 :] + self.players[:seat]

    @property
    def unplaced(self) -> list[TrickCard]:
        """Lowest first. If there is any, the first is the player's, and needs a row."""
        waiting = [play for play in self.trick if not play.row]
        return sorted(waiting, key=lambda play: play.card)

    def unseen(self) -> list[int]:
        seen = set(self.hand).union(*self.rows)
        for trick in (*self.tricks, self.trick):
            for play in trick:
                seen.update((play.card, *play.taken))
        return [card for card in range(1, self.highest_card + 1) if card not in seen]

    def cards_held(self, other: str) -> int:
        if not self.in_turn:
            return len(self.hand)
        have_played = {play.player for play in self.trick}
        return len(self.hand) + (self.player in have_played) - (other in have_played)

    def choices_made(self) -> Iterator[tuple[TrickCard, Rows]]:
        """Each card played, the latest first, with the rows that its player saw."""
        rows = self.rows
        for trick in (self.trick, *reversed(self.tricks)):
            if self.in_turn:
                for play in reversed(trick):
                    rows = rows_before(play, rows)
                    yield play, rows
            else:
                for play in sorted(trick, key=lambda play: -play.card):
                    rows = rows_before(play, rows)
                yield from ((play, rows) for play in trick)


def rows_before(play: TrickCard, rows: Rows) -> Rows:
    """The rows with the card that was placed last taken out again."""
    if not play.row:
        return rows
    without = tuple(card for card in rows[play.row - 1] if card != play.card)
    return (*rows[: play.row - 1], play.taken or without, *rows[play.row :])
