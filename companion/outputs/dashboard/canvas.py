"""A grid of cells to paint on. Text is only ever text here: nothing reads markup."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Literal, Self

from rich.cells import cell_len, chop_cells
from rich.segment import Segment

from companion.engine import inputs
from companion.language.text import Words
from companion.outputs.dashboard.look import Look

Cell = tuple[str, str]
#: An input to press, the index of a menu item, or turning the page.
Action = inputs.Action | int | Literal["turn"]


@dataclass
class _Sheet:
    rows: list[list[Cell]]
    spots: list[tuple[range, range, Action]] = field(default_factory=list)
    #: Text that had no room. The tests hold this empty.
    lost: list[str] = field(default_factory=list)
    has_pages: bool = False


class Canvas:
    def __init__(self, width: int, height: int, look: Look, page: int = 0) -> None:
        self.width, self.height, self.look = width, height, look
        #: Counts up with time, to turn the pages of what is too long for one screen.
        self.page = page
        self.sheet = _Sheet([[_cell(" ", "felt")] * width for _ in range(height)])
        self._left = self._top = 0

    def part(
        self,
        x: int = 0,
        y: int = 0,
        width: int | None = None,
        height: int | None = None,
    ) -> Self:
        part = object.__new__(
            type(self)
        )  # quicker than `copy`, and there are hundreds a frame
        part.__dict__.update(self.__dict__)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(
            0, self.width - x if width is None else min(width, self.width - x)
        )
        part.height = max(
            0, self.height - y if height is None else min(height, self.height - y)
        )
        return part

    def fill(self, role: str, glyph: str = " ") -> Self:
        for row in self.sheet.rows[self._top : self._top + self.height]:
            row[self._left : self._left + self.width] = [
                _cell(glyph, role)
            ] * self.width
        return self

    def write(self, x: int, y: int, text: str, role: str = "felt") -> int:
        """Gives the column after the text."""
        cells = _cells(text, role)
        if x < 0 or not 0 <= y < self.height or x + len(cells) > self.width:
            self.sheet.lost += [text] if text.strip() else []
            if x < 0 or not 0 <= y < self.height:
                return x
            cells = _cells(self.look.shorten(text, self.width - x), role)[
                : max(0, self.width - x)
            ]
        self.sheet.rows[self._top + y][self._left + x : self._left + x + len(cells)] = (
            cells
        )
        return x + len(cells)

    def align(
        self,
        y: int,
        text: str,
        role: str = "felt",
        side: Literal["centre", "right"] = "centre",
    ) -> None:
        room = max(0, self.width - cell_len(text))
        self.write(room // 2 if side == "centre" else room, y, text, role)

    def wrap(self, text: Words) -> list[str]:
        return wrap(self.look.text(text), self.width)

    def click(self, action: Action) -> Self:
        columns, rows = (
            range(self._left, self._left + self.width),
            range(self._top, self._top + self.height),
        )
        self.sheet.spots.append((columns, rows, action))
        return self

    def button(
        self, x: int, y: int, label: str, action: Action, role: str = "button"
    ) -> int:
        self.part(x, y, cell_len(label) + 2, 1).click(action)
        return self.write(x, y, f" {label} ", role)

    def action_at(self, x: int, y: int) -> Action | None:
        return next(
            (
                action
                for xs, ys, action in reversed(self.sheet.spots)
                if x in xs and y in ys
            ),
            None,
        )

    def segments(self, y: int) -> list[Segment]:
        runs = groupby(self.sheet.rows[y], key=itemgetter(1))
        return [
            Segment("".join(map(itemgetter(0), run)), self.look.style(role))
            for role, run in runs
        ]


def wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        for piece in chop_cells(word, max(width, 2)) or [""]:
            joined = f"{lines[-1]} {piece}" if lines[-1] else piece
            if cell_len(joined) <= width:
                lines[-1] = joined
            else:
                lines.append(piece)
    return [line for line in lines if line]


@lru_cache(maxsize=512)
def _cells(text: str, role: str) -> tuple[Cell, ...]:
    """A wide character is followed by an empty cell."""
    glyphs: list[str] = []
    for letter in text:
        width = cell_len(letter)
        if width:
            glyphs += [letter, *[""] * (width - 1)]
        elif glyphs:
            glyphs[-1] += letter
    return tuple(_cell(glyph, role) for glyph in glyphs)


@lru_cache(maxsize=1024)
def _cell(glyph: str, role: str) -> Cell:
    """Shared, which keeps the cache above small and makes equal lines quick to compare."""
    return glyph, role
