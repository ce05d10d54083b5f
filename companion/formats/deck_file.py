"""The deck file: CSV with the columns `card` and `uid`."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence

from companion.engine.errors import BadInput, Refused
from companion.engine.words import tidy
from companion.formats.spreadsheet import as_text, write_csv
from companion.formats.text import at_line
from companion.games.decks import Deck, Tag
from companion.language.text import excerpt

MOST_TAGS = 5000
UID_DIGITS = (8, 10, 14, 20)
_SPARE = "replacement"
_RETYPE = "Type it again with 0x in front, as `companion scan` shows it."
_LIKE_A_UID = re.compile(r"(?:[0-9A-Fa-f]{2}[: -]?){3}[0-9A-Fa-f]{2}")
_Row = tuple[int, dict[str, str]]


def read_deck(deck: Deck, lines: Sequence[str]) -> list[Tag]:
    rows = _rows(lines)
    if not rows:
        raise BadInput(
            "The deck file has no cards. Put one on each line below `card,uid`."
        )
    if len(rows) > MOST_TAGS:
        raise BadInput(
            f"The deck file has more than {MOST_TAGS:,} rows. Check that it is the right file."
        )
    spelt = [_unwrapped(cells.get("uid", "")) for _, cells in rows]
    hex_lengths = {len(_digits(text)) for text in spelt if not text.isdigit()}
    tags: dict[str, tuple[int, Tag]] = {}
    for (number, cells), text in zip(rows, spelt, strict=True):
        with at_line(number):
            word = deck.word_for(_unwrapped(cells.get("card", ""), fold=False))
            tag = Tag(
                deck.name,
                _uid(text, hex_lengths),
                word,
                tidy(cells.get(_SPARE, "")) == "yes",
            )
        first_line, first = tags.setdefault(tag.uid, (number, tag))
        if first.word != word:
            raise BadInput(
                f"line {number}: the tag {tag.uid} is on two cards: {word} here, and {first.word} on "
                f"line {first_line}. Remove the wrong line."
            )
    return [tag for _, tag in tags.values()]


def write_deck(tags: Iterable[Tag]) -> str:
    rows = [["card", "uid", _SPARE]]
    for tag in tags:
        looks_like_a_number = re.fullmatch(r"[0-9]+(E[0-9]+)?", tag.uid)
        word = as_text(tag.word) if tag.word.startswith("@") else tag.word
        rows.append(
            [
                word,
                f"0x{tag.uid}" if looks_like_a_number else tag.uid,
                "yes" * tag.replacement,
            ]
        )
    columns = 3 if any(row[2] for row in rows[1:]) else 2
    return write_csv(row[:columns] for row in rows)


def _rows(lines: Sequence[str]) -> list[_Row]:
    start, delimiter, columns = _header(lines)
    reader = csv.reader(
        (line + "\n" for line in lines[start:]), delimiter=delimiter, strict=False
    )
    rows, ended = [], start
    try:
        for cells in reader:
            row = dict(zip(columns, cells, strict=False))
            number, ended = ended + 1, start + reader.line_num
            is_comment = columns[0] in ("card", "uid") and "".join(
                cells[:1]
            ).lstrip().startswith("#")
            if is_comment or list(map(tidy, cells)) == columns:
                continue
            if any(_LIKE_A_UID.search(cell.partition("\n")[2]) for cell in cells):
                raise BadInput(
                    f"line {number}: a quote is left open, and hides the rows below. Close or remove it."
                )
            if any(map(_LIKE_A_UID.search, cells[len(columns) :])):
                raise BadInput(
                    f"line {number}: a UID stands outside the columns. Give each tag a row of its own."
                )
            if row.get("card", "").strip() or row.get("uid", "").strip():
                rows.append((number, row))
    except csv.Error as error:
        raise BadInput(
            f"line {start + reader.line_num}: {error}. Check the quotes on this line."
        ) from None
    return rows


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, start=1):
        if "uid" not in tidy(line) or len(line) > csv.field_size_limit():
            continue
        for delimiter in ",;\t，|":
            columns = [
                tidy(cell).strip('"')
                for cell in next(csv.reader([line], delimiter=delimiter))
            ]
            if "card" in columns and "uid" in columns:
                if columns.count("card") + columns.count("uid") > 2:
                    raise BadInput(
                        f"line {number}: two columns have the same name. Keep one card, one uid."
                    )
                return number, delimiter, columns
    raise BadInput(
        "The deck file has no header. Put the line `card,uid` above the cards."
    )


def _unwrapped(cell: str, fold: bool = True) -> str:
    """Without the marks that keep a cell as text in a spreadsheet."""
    text = (
        (unicodedata.normalize("NFKC", cell) if fold else cell)
        .strip()
        .removeprefix("'")
    )
    quoted = re.fullmatch(r'=?"(.*)"', text)
    return quoted[1] if quoted else text


def _digits(text: str) -> str:
    parts = [part.removeprefix("0X") for part in re.split(r"[\s:-]+", text.upper())]
    # Sketches often print a byte such as 04 as 4.
    by_byte = len(parts) > 3 and all(len(part) in (1, 2) for part in parts)
    return "".join(part.zfill(2) if by_byte else part for part in parts)


def _uid(text: str, hex_lengths: Collection[int]) -> str:
    """`hex_lengths` holds the lengths of the file's UIDs that are plainly hex."""
    digits, quoted = _digits(text), excerpt(text)
    if not text:
        raise Refused("This card has no UID. Fill it in, or remove the line.")
    if re.fullmatch(r"[0-9]+([.,][0-9]+(E[-+]?[0-9]+)?|E[-+][0-9]+)", text.upper()):
        raise Refused(
            f"A spreadsheet turned the UID into the number {quoted}, and digits are lost. {_RETYPE}"
        )
    if not re.fullmatch(r"[0-9A-F]+", digits):
        raise Refused(f"The UID {quoted} is not hex. Use only 0 to 9 and A to F.")
    if len(digits) not in UID_DIGITS:
        raise Refused(
            f"The UID {quoted} has {len(digits)} digits, not 8, 10, 14 or 20. "
            f"It may be decimal, or have lost a leading zero in a spreadsheet. {_RETYPE}"
        )
    if text.isdigit() and len(digits) not in hex_lengths:
        if len(digits) == 10:
            raise Refused(f"The UID {quoted} could be decimal or hex. {_RETYPE}")
        if len(digits) + 2 in hex_lengths:
            raise Refused(
                f"The UID {quoted} is shorter than the rest: it may have lost leading zeros. {_RETYPE}"
            )
    return digits
