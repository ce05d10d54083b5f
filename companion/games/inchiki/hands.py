"""Where the number cards are, by the count: in hands, discarded or still to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class LaidCard:
    face: str
    uid: str | None


@dataclass(frozen=True, slots=True)
class Hands:
    """How many cards each seat holds, and which cards everyone saw discarded."""

    cards_in_box: int
    held: tuple[int, ...]
    #: Since the last reshuffle.
    discards: tuple[LaidCard, ...] = field(default=(), repr=False)

    def holding(self, seat: int, cards: int) -> Self:
        return replace(self, held=(*self.held[:seat], cards, *self.held[seat + 1 :]))

    def discard(self, seat: int, cards: Sequence[LaidCard]) -> Self:
        left = self.holding(seat, self.held[seat] - len(cards))
        return replace(left, discards=(*self.discards, *cards))

    def draw(self, seat: int, wanted: int) -> Self:
        """As many as there are, with the discards reshuffled if the pile runs out."""
        outside_hands = max(0, self.cards_in_box - sum(self.held))
        drawn = self.holding(seat, self.held[seat] + min(wanted, outside_hands))
        in_draw_pile = outside_hands - len(self.discards)
        return replace(drawn, discards=()) if wanted > in_draw_pile else drawn

    def has_discarded(self, uid: str | None) -> bool:
        return uid is not None and any(card.uid == uid for card in self.discards)
