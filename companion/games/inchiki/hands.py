"""Where the number cards are, by the count: in hands, discarded or still to draw."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self


@dataclass(frozen=True, slots=True)
class LaidCard:
    """A number card, and its tag if it was read from one."""

    face: str
    uid: str | None


@dataclass(frozen=True, slots=True)
class Hands:
    """How many cards each seat holds, and which cards everyone saw discarded."""

    cards_in_box: int
    held: tuple[int, ...]
    #: Since the last reshuffle.
    discards: tuple[LaidCard, ...] = field(default=(), repr=False)
    #: The cards of players who left, which lie among the discards.
    put_aside: int = 0

    def holding(self, seat: int, cards: int) -> Self:
        return replace(self, held=(*self.held[:seat], cards, *self.held[seat + 1 :]))

    def discard(self, seat: int, cards: Sequence[LaidCard]) -> Self:
        left = self.holding(seat, self.held[seat] - len(cards))
        return replace(left, discards=(*self.discards, *cards))

    def without(self, seat: int) -> Self:
        held = (*self.held[:seat], *self.held[seat + 1 :])
        return replace(self, held=held, put_aside=self.put_aside + self.held[seat])

    def draw(self, seat: int, wanted: int) -> Self:
        """As many as there are, with the discards reshuffled if the pile runs out."""
        drawn = self.holding(seat, self.held[seat] + min(wanted, self._outside_hands))
        if self.must_reshuffle(wanted):
            return replace(drawn, discards=(), put_aside=0)
        return drawn

    def must_reshuffle(self, wanted: int) -> bool:
        played = len(self.discards) + self.put_aside
        return played > 0 and wanted > self._outside_hands - played

    @property
    def _outside_hands(self) -> int:
        return max(0, self.cards_in_box - sum(self.held))

    def has_discarded(self, uid: str | None) -> bool:
        return uid is not None and any(card.uid == uid for card in self.discards)
