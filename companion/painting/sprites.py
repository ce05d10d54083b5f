"""Small pictures in several colours, drawn two dots to a cell."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from companion.painting.canvas import Canvas, Cell
from companion.painting.palette import Ink, Paint, ink

HALF_BLOCK = "▀"


@dataclass(frozen=True, eq=False)
class Sprite:
    """A drawing, with white space between its lines.

    `#` is the colour of the writing, `.` the background, and any other letter is in
    `colours`.
    """

    drawing: str
    colours: Mapping[str, Paint] | None = None


def draw(canvas: Canvas, ground: Ink, *sprites: Sprite) -> bool:
    """Centre the first that fits, as large as it will go. False if none does."""
    for sprite in sprites:
        if zoom := _zoom(canvas, sprite):
            draw_zoomed(canvas, ground, sprite, zoom)
            return True
    return False


def draw_zoomed(canvas: Canvas, ground: Ink, sprite: Sprite, zoom: int) -> None:
    """For a caller who knows that it fits. An odd zoom needs half blocks."""
    lines = _cells(sprite, zoom, ground)
    top = (canvas.height - len(lines)) // 2
    for y, line in enumerate(lines, start=top):
        canvas.put((canvas.width - len(line)) // 2, y, line)


@lru_cache(maxsize=32)
def badge_sprite(dots: str) -> Sprite:
    return Sprite(dots)


def _zoom(canvas: Canvas, sprite: Sprite) -> int:
    lines = sprite.drawing.split()
    zoom = min(canvas.width // len(lines[0]), 2 * canvas.height // len(lines))
    # The console has no half blocks, so a dot must be whole cells.
    return zoom - zoom % 2 if canvas.look.console else zoom


@lru_cache(maxsize=64)
def _cells(sprite: Sprite, zoom: int, ground: Ink) -> list[list[Cell]]:
    colours = {"#": ground.fore, ".": ground.back, **(sprite.colours or {})}
    halves = [
        [colours[dot] for dot in line for _ in range(zoom)]
        for line in sprite.drawing.split()
        for _ in range(zoom)
    ]
    if len(halves) % 2:
        halves.append([ground.back] * len(halves[0]))
    return [
        list(map(_cell, upper, lower))
        for upper, lower in zip(halves[::2], halves[1::2], strict=True)
    ]


def _cell(upper: Paint, lower: Paint) -> Cell:
    if upper == lower:
        return "█", ink(upper, upper, bold=False)
    return HALF_BLOCK, ink(upper, lower, bold=False)
