"""The rows of a deck file. No UID in it is passed over without a word."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.engine.errors import BadInput
from companion.engine.notation import tidy
from companion.formats.deck_uids import UidForm, is_another_uid, looks_like_a_uid

CARD, UID, REPLACEMENT = "card", "uid", "replacement"
_DELIMITERS = ",;\t，|"
#: `#NAME?`, `#REF!`, `#WERT!`, `#N/A`, `#NV`, and `###` for a narrow column.
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-ZÄÖÜ][A-ZÄÖÜ/0_.]*[!?]|N/A|NV|##+)")
_OWN_ROW = "Give each tag a row of its own, under `card` and `uid`."


@dataclass(frozen=True)
class DeckRow:
    """The cells that matter, without the marks that keep them as text."""

    line: int
    card: str
    uid: str
    replacement: str
    #: Whether a `#` before it takes it out of the deck.
    is_comment: bool = False


@dataclass(frozen=True)
class _Header:
    line: int
    delimiter: str
    columns: list[str]

    def cell(self, cells: Sequence[str], column: str) -> str:
        return dict(zip(self.columns, cells, strict=False)).get(column, "")

    def other_cells(self, cells: Sequence[str]) -> list[str]:
        read = {self.columns.index(CARD), self.columns.index(UID)}
        return [cell for place, cell in enumerate(cells) if place not in read]


def read_rows(lines: Sequence[str], form: UidForm) -> Iterator[DeckRow]:
    header = _find_header(lines)
    _check_title(lines[: header.line - 1], header, form)
    for number, cells in _cells(lines, header):
        if list(map(tidy, cells)) == header.columns:
            continue  # two files were pasted together
        row = DeckRow(
            number,
            card=_without_zero_decimals(_unwrapped(header.cell(cells, CARD))),
            uid=_folded(header.cell(cells, UID)),
            replacement=_folded(header.cell(cells, REPLACEMENT)),
            is_comment=_is_comment(cells, header),
        )
        if not row.is_comment:
            _check_nothing_is_missed(row, cells, header, form)
        if looks_like_a_uid(row.uid, form) if row.is_comment else row.card or row.uid:
            yield row


def _find_header(lines: Sequence[str]) -> _Header:
    for number, line in enumerate(lines, start=1):
        if UID not in tidy(line) or len(line) > csv.field_size_limit():
            continue
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter))
            columns = [tidy(cell).strip('"') for cell in cells]
            if CARD not in columns or UID not in columns:
                continue
            if any(columns.count(name) > 1 for name in (CARD, UID, REPLACEMENT)):
                raise BadInput(
                    f"line {number}: two columns have the same name. {_OWN_ROW}"
                )
            return _Header(number, delimiter, columns)
    raise BadInput(
        "The deck file has no header. Put the line `card,uid` above the cards."
    )


def _check_title(above: Sequence[str], header: _Header, form: UidForm) -> None:
    for number, line in enumerate(above, start=1):
        cells = line.split(header.delimiter)
        uid = _folded(header.cell(cells, UID))
        if looks_like_a_uid(uid, form) and not _is_comment(cells, header):
            raise BadInput(
                f"line {number}: a UID stands above the header. "
                "Move it below, or put # before it."
            )


def _cells(lines: Sequence[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line on which it begins."""
    body = (line + "\n" for line in lines[header.line :])
    reader = csv.reader(body, delimiter=header.delimiter, strict=False)
    begins = header.line + 1
    try:
        for cells in reader:
            _check_quotes(begins, cells)
            yield begins, cells
            begins = header.line + reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"line {begins}: {error}. Check the quotes here.") from None


def _check_quotes(number: int, cells: Sequence[str]) -> None:
    hidden = (cell.partition("\n")[2] for cell in cells)
    if any(re.search(r"(?i)(?:[0-9a-f]{2}[: -]?){3}[0-9a-f]", text) for text in hidden):
        raise BadInput(
            f"line {number}: a quote is left open, and hides the rows below. "
            "Close or remove it."
        )


def _is_comment(cells: Sequence[str], header: _Header) -> bool:
    if not cells or header.columns[0] not in (CARD, UID):
        return False
    first = cells[0].strip()
    is_error = _SPREADSHEET_ERROR.fullmatch(first) and "".join(cells[1:]).strip()
    return first.startswith("#") and not is_error


def _check_nothing_is_missed(
    row: DeckRow, cells: Sequence[str], header: _Header, form: UidForm
) -> None:
    for cell in (row.card, row.uid):
        if _SPREADSHEET_ERROR.fullmatch(cell):
            raise BadInput(
                f"line {row.line}: a spreadsheet wrote {cell} in place of a cell. "
                "Type it again with an apostrophe in front, as in '@Ana."
            )
    for cell in header.other_cells(cells):
        if is_another_uid(_folded(cell), row.uid, form):
            raise BadInput(
                f"line {row.line}: the UID {cell.strip()} stands outside the columns "
                f"that are read. {_OWN_ROW}"
            )


def _without_zero_decimals(card: str) -> str:
    """A column of numbers may be saved as 1.0 or 1,00."""
    return re.sub(r"^([0-9]+)[.,]0{1,2}$", r"\1", card)


def _folded(cell: str) -> str:
    return _unwrapped(unicodedata.normalize("NFKC", cell))


def _unwrapped(cell: str) -> str:
    """Without the marks that keep a cell as text in a spreadsheet."""
    text = cell.strip().removeprefix("'")
    quoted = re.fullmatch(r'=?"(.*)"', text)
    return quoted[1] if quoted else text
