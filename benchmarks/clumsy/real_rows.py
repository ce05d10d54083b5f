"""The real cards of a round of 6 nimmt!, moved by people who know the rules."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Self

from companion.games.nimmt.board import FULL_ROW, HIGHEST_CARD, cost


@dataclass
class RealRows:
    """It shares no placing code with the companion, whose scores it judges."""

    rows: list[list[int]]
    piles: dict[str, list[int]]
    #: By the card that took them: the cards taken, and the row if it was chosen.
    takes: dict[int, list[int]] = field(default_factory=dict)
    choices: dict[int, int] = field(default_factory=dict)

    def place(self, trick: Mapping[int, str], choices: Mapping[int, int]) -> None:
        """A card that is too low takes the row in `choices`, or else the cheapest."""
        for card in sorted(trick):
            lower = [row for row in self.rows if row[-1] < card]
            if lower:
                row = max(lower, key=lambda each: each[-1])
            else:
                cheapest = self.rows.index(min(self.rows, key=cost)) + 1
                self.choices[card] = choices.get(card, cheapest)
                row = self.rows[self.choices[card] - 1]
            if not lower or len(row) == FULL_ROW:
                self.takes[card] = list(row)
                self.piles[trick[card]] += row
                row.clear()
            row.append(card)

    def risk(self, card: int) -> int:
        """Least for a card just above the end of a row that has room."""
        lower = [row for row in self.rows if row[-1] < card]
        row = max(lower, key=lambda each: each[-1], default=None)
        if row is None or len(row) == FULL_ROW:
            return HIGHEST_CARD + cost(row or min(self.rows, key=cost))
        return card - row[-1]

    def misplace(self, card: int, pick: float) -> bool:
        """Move a card that ends a row to the end of another, if it can lie there."""
        source = next((row for row in self.rows if row[-1] == card), [])
        targets = [
            row for row in self.rows if row is not source and len(row) < FULL_ROW
        ]
        if len(source) < 2 or not targets:
            return False
        targets[int(pick * len(targets))].append(source.pop())
        return True

    def scores(self) -> dict[str, int]:
        return {player: cost(pile) for player, pile in self.piles.items()}

    def copy(self) -> Self:
        return deepcopy(self)
