"""Finds a score sheet's header, and what each of its columns holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from companion.engine.errors import BadInput
from companion.engine.names import clean_names, name_key
from companion.formats.past.cells import SheetRow
from companion.formats.past.dates import is_date
from companion.formats.past.totals import read_score
from companion.formats.text import at_line
from companion.language.text import excerpt

#: In the cell of a player who was not there.
ABSENT = frozenset({"", "-", "--", "–", "—", "−", "ー", "－", "/", "n/a", "N/A"})
#: The headings and labels that sheets have, in English, German and Japanese.
SUMS = frozenset(
    {"total", "totals", "sum", "grand total", "subtotal", "average", "mean", "wins"}
    | {"summe", "gesamt", "gesamtergebnis", "zwischensumme", "durchschnitt"}
    | {"mittelwert", "schnitt", "siege", "合計", "計", "小計", "総計", "平均", "σ"}
)
_DATE = {"date", "day", "when", "datum", "tag", "日付", "日時", "日にち", "年月日"}
_GAME = {"game", "spiel", "ゲーム"}
_ROUND = {"round", "runde", "durchgang", "ラウンド"}
_SCORE = frozenset(
    {"score", "scores", "points", "pts", "result", "heads", "bull heads", "bullheads"}
    | {"punkte", "minuspunkte", "strafpunkte", "ergebnis", "hornochsen"}
    | {"得点", "点数", "点", "失点", "スコア", "ポイント"}
)
_NOTES = SUMS.union(
    {"#", "no", "nr", "number", "nummer", "id", "partie", "回", "番号"},
    {"note", "notes", "comment", "comments", "notiz", "bemerkung", "メモ", "備考"},
    {"winner", "sieger", "gewinner", "勝者", "優勝", "players", "人数", "rounds"},
    {"place", "location", "ort", "場所", "time", "zeit", "uhrzeit", "時間"},
    {"year", "jahr", "年", "week", "woche", "minutes", "duration", "dauer"},
    {"month", "monat", "season", "saison", "runden", "spieler", "minuten"},
    {"table", "tisch", "テーブル", "卓", "night", "evening", "abend", "spieltag"},
    {"rank", "platz", "rang", "順位"},
)
_LAYOUT = "Give each player a column, and each game a row."
_MISWRITTEN = re.compile(r"(?i)\d|^#|^(nan|inf)$")
#: Fewer numbers than this count up, or add up, by chance.
_TELLING = 3


@dataclass
class Columns:
    """By their places, from 0."""

    header: SheetRow
    players: dict[int, str] = field(default_factory=dict)
    date: int | None = None
    #: It names or numbers each row's game.
    game: int | None = None
    left_out: list[str] = field(default_factory=list)


def label(cell: str) -> str:
    return name_key(cell).rstrip(".:")


def find_header(rows: Sequence[SheetRow]) -> int:
    """The place of the last row of names above the first row of scores."""
    found = None
    for place, row in enumerate(rows):
        scores = sum(read_score(cell) is not None for cell in row.cells)
        if scores > 1 and found is not None:
            return found
        if scores <= 1 and sum(map(_is_text, row.cells)) > 1:
            found = place
    raise BadInput(
        "It has no row of names with scores below it. A score sheet has a column "
        "for each player and a row for each game, such as `Date,Ana,Ben`."
    )


def read_columns(header: SheetRow, body: Sequence[SheetRow]) -> Columns:
    columns = Columns(header)
    for place in range(max(len(row.cells) for row in (header, *body))):
        if cells := [row.at(place) for row in body if row.at(place) not in ABSENT]:
            _sort_column(columns, place, cells)
    with at_line(header.line):
        names = clean_names(columns.players.values())
    columns.players = dict(zip(columns.players, names, strict=True))
    _check_for_sums(columns, body)
    return columns


def _sort_column(columns: Columns, place: int, cells: Sequence[str]) -> None:
    heading = columns.header.at(place)
    is_dated = read_score(cells[0]) is None and is_date(cells[0])
    if columns.date is None and (label(heading) in _DATE or is_dated):
        columns.date = place
    elif label(heading) in _GAME:
        columns.game = place
    elif label(heading) in _ROUND:
        raise _unclear(columns, place, "counts rounds", "Keep one row for each game.")
    elif label(heading) in _NOTES | _DATE or (not heading and _counts_up(cells)):
        columns.left_out.append(heading)
    elif all(map(_is_plain_text, cells)):
        if place == 0:
            raise _unclear(columns, place, "may hold the players", _LAYOUT)
        columns.left_out.append(heading)
    elif label(heading).rstrip("0123456789 ") in _SCORE:
        raise _unclear(columns, place, "does not say whose scores it holds", _LAYOUT)
    elif not heading:
        raise _unclear(columns, place, "has no heading", "Put the player's name there.")
    elif len(cells) >= _TELLING and _counts_up(cells):
        raise _unclear(columns, place, "may number the games", "If so, head it `No`.")
    else:
        columns.players[place] = heading


def _check_for_sums(columns: Columns, body: Sequence[SheetRow]) -> None:
    if len(columns.players) < _TELLING or len(body) < _TELLING:
        return
    *others, last = columns.players
    if all(
        read_score(row.at(last)) == sum(read_score(row.at(at)) or 0 for at in others)
        for row in body
    ):
        raise _unclear(columns, last, "adds up the others", "Head it `Total`.")


def _is_text(cell: str) -> bool:
    return cell not in ABSENT and not cell.lstrip("'+-−–")[:1].isdigit()


def _is_plain_text(cell: str) -> bool:
    """And not a score that has gone wrong."""
    return not _MISWRITTEN.search(cell)


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [read_score(cell) for cell in cells]
    if numbers[0] not in (0, 1):
        return False
    return all(
        first is not None and second == first + 1 for first, second in pairwise(numbers)
    )


def _unclear(columns: Columns, place: int, cause: str, remedy: str) -> BadInput:
    header = columns.header
    return BadInput(
        f"line {header.line}: column {place + 1}, {excerpt(header.at(place))}, "
        f"{cause}. {remedy}"
    )
