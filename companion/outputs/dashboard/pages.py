"""Text and tables of any length. What does not fit is shown a page at a time."""

from collections.abc import Sequence

from companion.language.grids import GAP, aligned, column_widths
from companion.outputs.dashboard.canvas import Canvas
from companion.scene.menu import Grid

#: Text, and its role.
Line = tuple[str, str]


def paint_lines(canvas: Canvas, lines: Sequence[Line]) -> None:
    if len(lines) > canvas.height > 1:
        room = canvas.height - 1
        pages = -(-len(lines) // room)
        page = canvas.page % pages
        lines = lines[page * room : (page + 1) * room]
        canvas.sheet.has_pages = True
        canvas.click("turn").align(
            room, f"Page {page + 1} of {pages}: wait, touch or PgDn", "gold", "right"
        )
    for y, (text, role) in enumerate(lines):
        canvas.write(0, y, text, role)


def grid_lines(canvas: Canvas, grid: Grid) -> list[Line]:
    """Columns that do not fit side by side go on below, each block with the first column."""
    if not grid:
        return []
    rows = [
        [
            canvas.look.shorten(canvas.look.text(cell), max(28, canvas.width // 2 - 4))
            for cell in row
        ]
        for row in grid
    ]
    widths = column_widths(rows)
    blocks = [[0]]
    for column in range(1, len(widths)):
        if (
            sum(widths[at] + len(GAP) for at in blocks[-1]) + widths[column]
            > canvas.width
        ):
            blocks.append([0])
        blocks[-1].append(column)
    return [
        (line, "strong" if number else "dim")
        for block in blocks
        for number, line in enumerate(
            aligned([[row[at] for at in block] for row in rows])
        )
    ]
