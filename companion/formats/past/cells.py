"""The rows of a CSV file, whatever separates its cells."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.formats.spreadsheet import as_text

MOST_ROWS, MOST_COLUMNS = 250_000, 1000
#: A comma may also be a decimal point or part of a name, so it comes last.
_DELIMITERS = "\t;|，,"
_LINES_SAMPLED = 50


class SheetRow(NamedTuple):
    line: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        """Empty where the row has ended, and for no column."""
        if column is None or column >= len(self.cells):
            return ""
        return self.cells[column]


def read_rows(lines: Sequence[str]) -> Iterator[SheetRow]:
    """All that are not empty."""
    sample = list(islice(filter(str.strip, lines), _LINES_SAMPLED))
    delimiter = max(_DELIMITERS, key=lambda each: _lines_split(sample, each))
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True
    )
    begins = 1
    try:
        for count, cells in enumerate(reader):
            _check(begins, count, cells, lines[begins : reader.line_num], delimiter)
            if any(map(str.strip, cells)):
                yield SheetRow(begins, [_as_meant(cell.strip()) for cell in cells])
            begins = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"line {begins}: {error}. Check the quotes here.") from None


def _lines_split(sample: Sequence[str], delimiter: str) -> int:
    with suppress(csv.Error):
        return sum(len(row) > 1 for row in csv.reader(sample, delimiter=delimiter))
    return 0


def _check(
    line: int, count: int, cells: Sequence[str], run_on: Sequence[str], delimiter: str
) -> None:
    """`run_on` are the further lines that a quoted cell of this row takes up."""
    if count >= MOST_ROWS or len(cells) > MOST_COLUMNS:
        raise BadInput(
            f"It has more than {MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns. "
            "Split the file."
        )
    if any(delimiter in each and '"' not in each for each in run_on):
        raise BadInput(
            f"line {line}: a quote is left open, and hides the rows below. "
            "Close or remove it."
        )


def _as_meant(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from computing it."""
    if cell.startswith("'") and as_text(cell[1:]) == cell:
        return cell[1:]
    return cell
