"""Finding the cards that were out of place when a sorted deck was enrolled.

Cards and places both count from 0. Enrolment took the card at each place to be the
card of that number. One stray card shifts all those between where it was and where it
belonged, so a few cards that are looked for by number show it, and halving finds it.
Two cards that look alike upside down shift nothing, so one of each pair is asked for.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

SPOT_CHECKS = 8


@dataclass(frozen=True)
class Search:
    """What is known of a deck's order, and which card to ask for next."""

    size: int
    #: From each card that was asked for, to the place where it was enrolled.
    found: Mapping[int, int]
    #: Places that were skipped, so that their cards may have no tag.
    empty: frozenset[int] = frozenset()
    #: From a card to the one that it looks like upside down, and back.
    twins: Mapping[int, int] = field(default_factory=dict)

    def wanted(self) -> int | None:
        """None once everything that was found is explained."""
        for card in sorted({*self._spots(), *self._one_of_each_pair()}):
            if card not in self._places:
                return card
        known = self._places
        ends = [(-1, -1), *self._in_order.items(), (self.size, self.size)]
        for (low, low_place), (high, high_place) in pairwise(ends):
            cards = [card for card in range(low + 1, high) if card not in known]
            places = set(range(low_place + 1, high_place)) - set(known.values())
            if len(cards) > len(places):  # so one of these cards lay somewhere else
                return cards[len(cards) // 2]
        return None

    @property
    def strays(self) -> list[int]:
        return sorted(self.found.keys() - self._in_order.keys() - self.turned.keys())

    @cached_property
    def turned(self) -> dict[int, int]:
        """The twins that lay in each other's place, each with that place."""
        seen = {
            card: place
            for card, place in self.found.items()
            if self.twins.get(card) == place
        }
        return seen | {place: card for card, place in seen.items()}

    @property
    def has_mismatch(self) -> bool:
        return any(card != place for card, place in self.found.items())

    def cards_by_place(self) -> dict[int, int]:
        """The cards that were not asked for fill the other places, in order."""
        known = {place: card for card, place in self._places.items()}
        places = (place for place in range(self.size) if place not in known)
        cards = (card for card in range(self.size) if card not in self._places)
        return known | dict(zip(places, cards, strict=True))

    @cached_property
    def _places(self) -> dict[int, int]:
        """Of every card whose place is known. What was seen outweighs what follows."""
        taken = set(self.found.values())
        following = {card: at for card, at in self.turned.items() if at not in taken}
        return following | dict(self.found)

    def _one_of_each_pair(self) -> list[int]:
        higher = (card for card, twin in self.twins.items() if card > twin)
        return [card for card in higher if card not in self.empty]

    def _spots(self) -> list[int]:
        """Evenly spread, down to the bottom, where a forgotten card is put.

        The top is left out, since whoever is asked for the first card sees it.
        """
        filled = [place for place in range(self.size) if place not in self.empty]
        steps = range(1, SPOT_CHECKS + 1) if filled else ()
        return [filled[(len(filled) * step - 1) // SPOT_CHECKS] for step in steps]

    @cached_property
    def _in_order(self) -> dict[int, int]:
        """The most cards that lay in rising order; of as many, the least shifted."""

        def worth(run: dict[int, int]) -> tuple[int, int]:
            return len(run), -sum(abs(card - place) for card, place in run.items())

        runs: list[dict[int, int]] = [{}]
        for card, place in sorted(self.found.items() - self.turned.items()):
            before = [run for run in runs if max(run.values(), default=-1) < place]
            runs.append({**max(before, key=worth), card: place})
        return max(runs, key=worth)
