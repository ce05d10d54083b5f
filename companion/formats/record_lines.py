"""Sorts a record's lines into its headings and its body."""

import csv
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from companion.engine.errors import BadInput, Refused
from companion.formats.text import at_line
from companion.games.registry import GAMES

LONGEST_LINE, LONGEST_HEADING = 100_000, 1000
HEADINGS = ("game", "players", "computers", "options")
QUOTE_THE_NAME = '# starts a comment. Put such a name in quotes: "Player #2".'
_NEEDED = {"game": f"game: {next(iter(GAMES))}", "players": "players: Ana, Ben, Cho"}
_HEADING = re.compile(r"[\s,;]*(\w+)\s*[:：]\s*(.*)")
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|“[^”]*”|[^#＃])*')
#: `C#`, `Player #2` and `Ana, #Ben`. Tried at the `#`.
_HASH_IN_A_NAME = re.compile(
    r"(?<=[^\s,;\"”])[#＃]|[#＃]\s*\d|[#＃][^\s#][^,;、]*[,;、]"
)
_EMPTY_CELLS = " \t,;"


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class RecordLines:
    """A heading's text is its value, without its name or a comment."""

    headings: dict[str, Line]
    #: Above the first heading.
    title: list[Line]
    body: list[Line]


def sort_lines(lines: Sequence[str]) -> RecordLines:
    record = RecordLines({}, [], [])
    for number, raw in enumerate(lines, start=1):
        if raw:
            with at_line(number):
                _add(record, Line(number, raw))
    for name, example in _NEEDED.items():
        if name not in record.headings:
            raise BadInput(
                f"The record has no `{name}:` line. "
                f"Start it with one, such as `{example}`."
            )
    return record


def _add(record: RecordLines, line: Line) -> None:
    if len(line.text) > LONGEST_LINE:
        raise Refused(f"longer than {LONGEST_LINE:,} characters. Break it into lines.")
    unquoted = _without_cell_quotes(line.text)
    found = _HEADING.fullmatch(unquoted if line.text.startswith('"') else line.text)
    name = unicodedata.normalize("NFKC", found[1]).lower() if found else ""
    if not found or name not in HEADINGS:
        part = record.body if record.headings else record.title
        part.append(Line(line.number, unquoted))
    elif name in record.headings:
        raise Refused(f"a second `{name}:` line. Keep one game in each file.")
    else:
        record.headings[name] = Line(line.number, _value(name, found[2]))


def _value(heading: str, rest_of_line: str) -> str:
    text = rest_of_line.rstrip(_EMPTY_CELLS)
    if len(text) > LONGEST_HEADING:
        raise Refused(f"longer than {LONGEST_HEADING:,} characters. Shorten it.")
    before_comment = _BEFORE_COMMENT.match(text)
    comment_at = before_comment.end() if before_comment else 0
    value = text[:comment_at]
    if heading == "players":
        awaits_a_name = value.rstrip().endswith(tuple(",;、"))
        is_glued_on = awaits_a_name and text[comment_at + 1 : comment_at + 2].strip()
        if is_glued_on or _HASH_IN_A_NAME.match(text, comment_at):
            raise Refused(QUOTE_THE_NAME)
    return value.strip(_EMPTY_CELLS)


def _without_cell_quotes(line: str) -> str:
    """A spreadsheet puts quotes around a cell that holds a comma."""
    cell = re.search(r'(?:^|([,;\t]))"(?:[^"]|""){0,1000}"(?:$|([,;\t]))', line)
    if not cell or re.search(r'[@=#]"', line[: cell.start() + 1]):
        return line
    return ",".join(next(csv.reader([line], delimiter=cell[1] or cell[2] or ",")))
