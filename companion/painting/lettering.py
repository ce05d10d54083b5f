"""Large letters, made of blocks, for reading across a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from unicodedata import category

from rich.cells import cell_len

from companion.painting.fonts import Dots, Font, any_letter, small_numeral
from companion.painting.wrapping import balanced

#: By the four quarters of a cell, as bits: top left is 8, bottom right is 1.
_QUARTERS = " ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█"
#: No sentence that is longer could fit a screen.
LONGEST = 80
MOST_LINES = 4


@dataclass(frozen=True)
class Size:
    """A font, and how many half cells one of its dots takes."""

    font: Font
    across: int
    down: int

    @property
    def has_whole_cells(self) -> bool:
        return self.across % 2 == self.down % 2 == 0

    def suits(self, console: bool) -> bool:
        if console:
            return self.has_whole_cells
        return self.font is any_letter or self.down == 1


def _sizes() -> list[Size]:
    """Tallest first, and of those the widest."""
    zooms = {any_letter: (1, 2, 3, 4, 6), small_numeral: (1, 2)}
    sizes = [
        Size(font, across, down)
        for font, downs in zooms.items()
        for down in downs
        for across in range(down, 2 * down + 1)
    ]
    heights: dict[Font, int] = {any_letter: 7, small_numeral: 5}
    return sorted(sizes, key=lambda s: (-heights[s.font] * s.down, -s.across))


_SIZES = _sizes()


@lru_cache(maxsize=1024)
def lettered(
    text: str, width: int, height: int, console: bool, like: str = ""
) -> tuple[str, ...] | None:
    """`height` lines with the largest letters that fit, or None if none do.

    They are no larger than those of `like` would be, so that neighbours match.
    """
    size = _largest((text, like or text), width, height, console)
    return _blocks(text, size, height) if size else None


@lru_cache(maxsize=16)
def lettered_in_lines(
    text: str, width: int, height: int, console: bool
) -> tuple[str, ...] | None:
    """For a tall place: broken into as many lines as make the letters largest."""
    fitting = []
    for most_lines in range(1, MOST_LINES + 1):
        lines = balanced(text, most_lines, at_least=2)
        each = (height + 1) // max(1, len(lines)) - 1  # with a gap between two
        if lines and (size := _largest(lines, width, each, console)):
            fitting.append((size, lines))
    if not fitting:
        return None
    size, lines = min(fitting, key=lambda fit: _SIZES.index(fit[0]))
    each = min(height // len(lines), 4 * size.down + 1)
    return tuple(row for line in lines for row in _blocks(line, size, each))


def raised(lines: Sequence[str]) -> tuple[str, ...]:
    """Half a line higher, if there is room, to stand clear of what is below."""
    quarters = [[_QUARTERS.index(block) for block in line] for line in lines]
    if any(bits >> 2 for bits in quarters[0]):
        return tuple(lines)
    below = [*quarters[1:], [0] * len(quarters[0])]
    return tuple(
        "".join(
            _QUARTERS[(upper & 0b11) << 2 | lower >> 2]
            for upper, lower in zip(line, next_line, strict=True)
        )
        for line, next_line in zip(quarters, below, strict=True)
    )


def _largest(
    texts: Sequence[str], width: int, height: int, console: bool
) -> Size | None:
    if not all(0 < len(text) <= LONGEST for text in texts):
        return None
    has_kanji = any(cell_len(text) > len(text) for text in texts)
    for size in _SIZES:
        if has_kanji and size.across == size.down > 1:
            continue  # its thin strokes read better small than squeezed
        if size.suits(console) and all(_fits(t, size, width, height) for t in texts):
            return size
    return None


def _fits(text: str, size: Size, width: int, height: int) -> bool:
    dots = _dots(text, size.font)
    if dots is None:
        return False
    is_narrow_enough = len(dots[0]) * size.across <= 2 * width
    return is_narrow_enough and len(dots) * size.down <= 2 * height


@lru_cache(maxsize=64)
def _dots(text: str, font: Font) -> Dots | None:
    """An emoji in a name is left out, since the name can be read without it."""
    wanted = [each for each in text if font(each) or category(each) != "So"]
    letters = [dots for letter in wanted if (dots := font(letter))]
    if not letters or len(letters) < len(wanted):
        return None
    lines = tuple(".".join(parts) for parts in zip(*letters, strict=True))
    return lines if "#" in lines[-1] else lines[:-1]


def _blocks(text: str, size: Size, height: int) -> tuple[str, ...]:
    dots = _dots(text, size.font)
    assert dots
    width = len(dots[0]) * size.across
    width += width % 2
    halves = [
        "".join(dot * size.across for dot in line).ljust(width, ".")
        for line in dots
        for _ in range(size.down)
    ]
    above = (2 * height - len(halves) + 1) // 2
    if size.has_whole_cells:
        above -= above % 2
    blank = ["." * width]
    halves = blank * above + halves + blank * (2 * height - above - len(halves))
    pairs = zip(halves[::2], halves[1::2], strict=True)
    return tuple(_line(upper, lower) for upper, lower in pairs)


_BY_DOTS = {
    f"{bits:04b}".replace("0", ".").replace("1", "#"): block
    for bits, block in enumerate(_QUARTERS)
}


def _line(upper: str, lower: str) -> str:
    starts = range(0, len(upper), 2)
    return "".join(_BY_DOTS[upper[x : x + 2] + lower[x : x + 2]] for x in starts)
