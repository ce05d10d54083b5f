"""Text and tables of any length. What does not fit is shown a page at a time."""

from collections.abc import Sequence

from rich.cells import cell_len

from companion.language.grids import GAP, aligned, column_widths
from companion.language.text import Name, Text
from companion.outputs.dashboard.parts import Passage, Room, TextLine
from companion.painting.look import Look
from companion.painting.palette import DIM, FELT, GOLD, STRONG, Ink
from companion.scene.menu import Grid


def paged(
    room: Room, lines: Sequence[TextLine], width: int, height: int, ground: Ink = FELT
) -> Passage:
    """Exactly `height` lines: all of them, or the page whose turn it is."""
    blank = TextLine("", ground)
    if len(lines) <= height or height < 2:
        return Passage((*lines, *[blank] * (height - len(lines))), ground)
    per_page = height - 1
    pages = -(-len(lines) // per_page)
    page = room.page % pages
    shown = lines[page * per_page :][:per_page]
    turn = Text("Page {page} of {pages}: wait or touch", page=page + 1, pages=pages)
    foot = room.look.text(turn) + " (PgDn)" * room.look.has_keyboard
    if cell_len(foot) > width:
        foot = f"{page + 1}/{pages}"
    foot_line = TextLine(foot, GOLD if ground is FELT else ground)
    gap = [blank] * (per_page - len(shown))
    return Passage((*shown, *gap, foot_line), ground, has_pages=True)


def grid_lines(look: Look, grid: Grid, width: int) -> list[TextLine]:
    """Columns that do not fit side by side go on below, each block with the first."""
    if not grid:
        return []
    widest_cell = (width - len(GAP)) // 2
    names = [cell.name for row in grid for cell in row if isinstance(cell, Name)]
    rows = [
        [look.text_within(widest_cell, cell, names) for cell in row] for row in grid
    ]
    widths = column_widths(rows)
    blocks = [[0]]
    for column in range(1, len(widths)):
        used = sum(widths[each] + len(GAP) for each in blocks[-1])
        if used + widths[column] > width:
            blocks.append([0])
        blocks[-1].append(column)
    lines = []
    for block in blocks:
        heading, *others = aligned([[row[each] for each in block] for row in rows])
        lines += [TextLine(heading, DIM), *(TextLine(line, STRONG) for line in others)]
    return lines
