"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

BOM = "\ufeff"
_FORMULA_OR_NUMBER = re.compile(
    r"\s*[=+\-@]|[\d\s.,:/%eE-]*\d[\d\s.,:/%eE-]*$|(?i:true|false)$"
)


def as_text(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would compute or convert it."""
    return (
        "'" + text
        if _FORMULA_OR_NUMBER.match(unicodedata.normalize("NFKC", text))
        else text
    )


def write_csv(rows: Iterable[Sequence[object]]) -> str:
    out = io.StringIO()
    for row in rows:
        # Where semicolons separate lists, one inside a name would start a new cell.
        risky = any(isinstance(cell, str) and ";" in cell for cell in row)
        writer = csv.writer(
            out,
            lineterminator="\n",
            quoting=csv.QUOTE_NONNUMERIC if risky else csv.QUOTE_MINIMAL,
        )
        writer.writerow(row)
    text = out.getvalue()
    # Without the mark, Excel reads UTF-8 in the local code page.
    return text if text.isascii() else BOM + text
