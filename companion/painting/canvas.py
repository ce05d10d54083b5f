"""A grid of cells to paint a board on. Text is only ever text: nothing reads markup."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Self, TypeVar

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region

from companion.engine.inputs import Action
from companion.language.text import Words
from companion.painting.lettering import lettered
from companion.painting.look import Look
from companion.painting.palette import FELT, Ink, style_of
from companion.painting.wrapping import wrap

#: A character and its ink. After a wide character comes an empty one.
Cell = tuple[str, Ink]
Facts = TypeVar("Facts", bound=Hashable)
#: What may be written over without anything being lost.
_GROUND = frozenset(" ·▒░")


class Side(Enum):
    LEFT = auto()
    CENTRE = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Spot:
    """A place that answers to a touch."""

    region: Region
    action: Action


@dataclass
class Sheet:
    """The cells, which a canvas shares with its parts."""

    rows: list[list[Cell]]
    spots: list[Spot] = field(default_factory=list)
    #: Text that had no room, or was written over other text.
    lost: list[str] = field(default_factory=list)


class Canvas:
    """A rectangle of a sheet. Nothing painted on it reaches beyond its edges."""

    __slots__ = ("_left", "_top", "height", "look", "sheet", "width")

    def __init__(self, width: int, height: int, look: Look) -> None:
        self.width, self.height, self.look = max(0, width), max(0, height), look
        self.sheet = Sheet([[_cell(" ", FELT)] * width for _ in range(height)])
        self._left = self._top = 0

    def part(
        self,
        x: int = 0,
        y: int = 0,
        width: int | None = None,
        height: int | None = None,
    ) -> "Canvas":
        """Without a width or a height, it reaches to the edge."""
        if x < 0 or y < 0:
            return self.part(max(0, x), max(0, y), width, height)
        part = object.__new__(Canvas)  # quicker than a copy, and a frame makes hundreds
        part.look, part.sheet = self.look, self.sheet
        part._left, part._top = self._left + x, self._top + y
        part.width = _length(width, self.width - x)
        part.height = _length(height, self.height - y)
        return part

    def middle(self, width: int, height: int | None = None) -> "Canvas":
        height = self.height if height is None else height
        left = max(0, self.width - width) // 2
        top = max(0, self.height - height) // 2
        return self.part(left, top, width, height)

    def fill(self, ink: Ink, glyph: str = " ") -> Self:
        cells = [_cell(glyph, ink)] * self.width
        for row in self.sheet.rows[self._top : self._top + self.height]:
            row[self._left : self._left + self.width] = cells
        return self

    def say(self, y: int, *wordings: Words, ink: Ink, side: Side = Side.CENTRE) -> None:
        """Write the first wording that fits. End with "" if none need be shown."""
        for words in wordings:
            text = self.look.text(words)
            if cell_len(text) <= self.width:
                break
        spare = max(0, self.width - cell_len(text))
        margins = {Side.LEFT: 0, Side.CENTRE: spare // 2, Side.RIGHT: spare}
        self.write(margins[side], y, text, ink)

    def shout(self, words: Words, ink: Ink, like: str = "") -> None:
        """As large as fits, or as `like` would be. At the least, as ordinary text."""
        text = self.look.text(words)
        lines = lettered(text, self.width, self.height, self.look.console, like)
        self.centre(lines or wrap(text, self.width), ink)

    def can_shout(self, words: Words) -> bool:
        text = self.look.text(words)
        return bool(lettered(text, self.width, self.height, self.look.console))

    def wrap(self, words: Words) -> list[str]:
        return wrap(self.look.text(words), self.width)

    def centre(self, lines: Sequence[str], ink: Ink) -> None:
        top = max(0, (self.height - len(lines)) // 2)
        for y, line in enumerate(lines, start=top):
            self.write(max(0, self.width - len(_cells(line, ink))) // 2, y, line, ink)

    def write(self, x: int, y: int, text: str, ink: Ink) -> None:
        """For text that is worded already."""
        if not text:
            return
        cells = _cells(text, ink)
        is_inside = 0 <= x < self.width and 0 <= y < self.height
        if not is_inside or x + len(cells) > self.width:
            self.sheet.lost.append(text)
            if not is_inside:
                return
            cells = _cells(self.look.shorten(text, self.width - x), ink)
        row, start = self.sheet.rows[self._top + y], self._left + x
        if not _GROUND.issuperset(map(itemgetter(0), row[start : start + len(cells)])):
            self.sheet.lost.append(text)
            _clear_wide(row, start)
            _clear_wide(row, start + len(cells))
        row[start : start + len(cells)] = cells

    def put(self, x: int, y: int, cells: Sequence[Cell]) -> None:
        """A line of a picture, which the caller has made sure fits."""
        start = self._left + x
        self.sheet.rows[self._top + y][start : start + len(cells)] = cells

    def stamp(self, paint: Callable[["Canvas", Facts], None], facts: Facts) -> None:
        """`paint(self, facts)`, remembered for as long as the facts stay the same."""
        sheet = _stamp(paint, facts, self.width, self.height, self.look)
        for y, row in enumerate(sheet.rows):
            self.put(0, y, row)
        self.sheet.lost += sheet.lost

    def click(self, action: Action) -> Self:
        """Make a touch anywhere on this canvas that input."""
        region = Region(self._left, self._top, self.width, self.height)
        self.sheet.spots.append(Spot(region, action))
        return self

    def action_at(self, x: int, y: int) -> Action | None:
        hits = (spot for spot in self.sheet.spots if spot.region.contains(x, y))
        return next((spot.action for spot in hits), None)

    def segments(self, y: int) -> list[Segment]:
        console = self.look.console
        return [
            Segment("".join(map(itemgetter(0), run)), style_of(ink, console))
            for ink, run in groupby(self.sheet.rows[y], key=itemgetter(1))
        ]


@lru_cache(maxsize=32)
def _stamp(
    paint: Callable[[Canvas, Any], None],
    facts: Any,
    width: int,
    height: int,
    look: Look,
) -> Sheet:
    canvas = Canvas(width, height, look)
    paint(canvas, facts)
    return canvas.sheet


def _length(wanted: int | None, room: int) -> int:
    length = room if wanted is None or wanted > room else wanted
    return length if length > 0 else 0


def _clear_wide(row: list[Cell], edge: int) -> None:
    """Half of a wide character would shift the rest of the line."""
    if edge < len(row):
        glyph, ink = row[edge]
        if not glyph:
            row[edge - 1 : edge + 1] = [_cell(" ", ink)] * 2


@lru_cache(maxsize=1024)
def _cells(text: str, ink: Ink) -> tuple[Cell, ...]:
    glyphs: list[str] = []
    last = 0
    for letter in text:
        if width := cell_len(letter):
            last = len(glyphs)
            glyphs += [letter, *[""] * (width - 1)]
        elif glyphs:
            glyphs[last] += letter
    return tuple(_cell(glyph, ink) for glyph in glyphs)


@lru_cache(maxsize=2048)
def _cell(glyph: str, ink: Ink) -> Cell:
    """Shared, which keeps the cache above small and equal lines quick to compare."""
    return glyph, ink
