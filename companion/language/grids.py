"""Tables as lines of text."""

from collections.abc import Sequence

from rich.cells import cell_len

GAP = "  "


def column_widths(grid: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*grid, strict=True)]


def aligned(grid: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, the others to the right."""
    widths, lines = column_widths(grid), []
    for row in grid:
        pads = [
            " " * (width - cell_len(cell))
            for cell, width in zip(row, widths, strict=True)
        ]
        others = [pad + cell for pad, cell in zip(pads[1:], row[1:], strict=True)]
        lines.append(GAP.join([row[0] + pads[0], *others]))
    return lines
