"""The real rows and piles. The rules are stated anew here, to judge the product's."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy

from benchmarks.people.companion import NAMES

FULL_ROW = 5
_MOVE = re.compile(
    r"Move (?P<cards>.+?) (?:from .+ )?to (?:the end of )?"
    r"(?:row (?P<row>\d)|(?P<player>\w+)'s pile)"
)
_WHOLE_ROW = re.compile(r"Row (?P<row>\d) should be (?P<cards>.+)")


def heads(cards: Iterable[int]) -> int:
    return sum(map(_heads_of, cards))


def _heads_of(card: int) -> int:
    for divisor, count in ((55, 7), (11, 5), (10, 3), (5, 2)):
        if card % divisor == 0:
            return count
    return 1


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def cheapest(rows: Sequence[Sequence[int]]) -> int:
    return min(range(len(rows)), key=lambda row: heads(rows[row]))


class Cloth:
    """What lies on the table. Rows and seats count from 0."""

    def __init__(self, start: Iterable[int]) -> None:
        self.rows = [[card] for card in start]
        self.piles: list[list[int]] = [[] for _ in NAMES]

    @property
    def ends(self) -> list[int]:
        return [row[-1] for row in self.rows]

    def scores(self) -> dict[str, int]:
        return dict(zip(NAMES, map(heads, self.piles), strict=True))

    def rows_below(self, card: int) -> list[int]:
        """The nearest first."""
        lower = [row for row, end in enumerate(self.ends) if end < card]
        return sorted(lower, key=lambda row: card - self.rows[row][-1])

    def place(self, card: int, seat: int, row: int) -> int:
        """Gives the bull heads that were taken."""
        taken = self.rows[row]
        if len(taken) < FULL_ROW and taken[-1] < card:
            taken.append(card)
            return 0
        self.piles[seat] += taken
        self.rows[row] = [card]
        return heads(taken)

    def obey(self, lines: Iterable[str]) -> None:
        """Move the cards as the screen says, unless that cannot be done."""
        after = deepcopy(self)
        for line in lines:
            if told := _WHOLE_ROW.match(line):
                after.rows[int(told["row"]) - 1].clear()
            elif not (told := _MOVE.match(line)):
                continue
            for card in numbers_in(told["cards"]):
                if not any(card in place for place in (*self.rows, *self.piles)):
                    return
                after._move(card, told)
        if all(after.rows):
            self.rows, self.piles = after.rows, after.piles

    def _move(self, card: int, told: re.Match[str]) -> None:
        for place in (*self.rows, *self.piles):
            if card in place:
                place.remove(card)
        if told["row"]:
            target = self.rows[int(told["row"]) - 1]
        else:
            target = self.piles[NAMES.index(told["player"])]
        target.append(card)
        target.sort()
