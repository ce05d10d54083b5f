"""A score sheet: a row for each game, a column for each player, and perhaps a date."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from companion.engine.errors import BadInput, Refused
from companion.engine.game import Game
from companion.formats.past.cells import SheetRow
from companion.formats.past.dates import DateOrder, is_date, read_dates
from companion.formats.past.haul import Haul
from companion.formats.past.sheet_columns import (
    ABSENT,
    SUMS,
    Columns,
    find_header,
    label,
    read_columns,
)
from companion.formats.past.totals import read_score, true_totals
from companion.formats.text import at_line
from companion.games.registry import find_game
from companion.games.setup import check_players
from companion.language.text import Text, excerpt
from companion.storage.past_games import UNDATED, PastGame

_SUM_ROWS = Text("lines with totals or averages")
_NO_SCORES = Text("lines with no scores")
_COLUMNS = Text("columns with no player")


class _Scored(NamedTuple):
    line: int
    date: str
    scores: dict[str, int]


def read_sheet(
    rows: Sequence[SheetRow],
    game: Game,
    count_down: int | None = None,
    order: DateOrder | None = None,
) -> Haul:
    haul, place = Haul(), find_header(rows)
    header, body = rows[place], []
    for row in rows[place + 1 :]:
        if _is_labelled_a_sum(row, header):
            haul.pass_over(_SUM_ROWS, row.line)
        elif _is_a_remark(row):
            haul.pass_over(_NO_SCORES, row.line)
        elif row.cells != header.cells:  # it is repeated on each page
            body.append(row)
    columns = read_columns(header, body)
    for heading in filter(None, columns.left_out):
        haul.pass_over(_COLUMNS, heading)
    scored = _without_sums(_scored_rows(body, columns, game, haul), haul)
    for (line, _date, scores), started in zip(
        scored, _times(scored, order), strict=True
    ):
        with at_line(line):
            seated = check_players(game, scores, "Check the row, and --game.")
            totals = true_totals(game, scores, count_down)
        haul.add(PastGame(game.name, totals, seated, started))
    haul.sort_by_date()
    return haul


def _is_labelled_a_sum(row: SheetRow, header: SheetRow) -> bool:
    return any(
        label(cell) in SUMS and cell != header.at(place)
        for place, cell in enumerate(row.cells)
    )


def _is_a_remark(row: SheetRow) -> bool:
    """Such as a year between the games, or a line at the foot."""
    return not any(row.cells[1:]) and read_score(row.cells[0]) is None


def _scored_rows(
    body: Sequence[SheetRow], columns: Columns, game: Game, haul: Haul
) -> list[_Scored]:
    scored = []
    for row in body:
        _check_game(row, columns, game)
        scores = {
            name: _score(row, place, name)
            for place, name in columns.players.items()
            if row.at(place) not in ABSENT
        }
        if scores:
            scored.append(_Scored(row.line, row.at(columns.date), scores))
        else:
            haul.pass_over(_NO_SCORES, row.line)
    return scored


def _check_game(row: SheetRow, columns: Columns, game: Game) -> None:
    cell = row.at(columns.game)
    try:
        is_ours = not cell or cell[-1].isdigit() or find_game(cell) is game
    except Refused:
        is_ours = False
    if not is_ours:
        raise BadInput(
            f"line {row.line}: the game is {excerpt(cell)}, not {game.name}. "
            "Keep only the rows of one game, and take that column out."
        )


def _score(row: SheetRow, place: int, name: str) -> int:
    score = read_score(row.at(place))
    if score is None:
        raise BadInput(
            f"line {row.line}: {excerpt(row.at(place))}, under {excerpt(name)}, is not "
            "a whole number. Write the total, or nothing for somebody who was away."
        )
    return score


def _without_sums(scored: Sequence[_Scored], haul: Haul) -> list[_Scored]:
    """A row of totals may have no label, or one that is not known here."""
    games: list[_Scored] = []
    sums = Counter[str]()
    for row in scored:
        adds_up = len(games) > 1 and Counter(row.scores) == sums
        may_be_a_sum = row is scored[-1] or bool(games and games[0].date)
        if adds_up and may_be_a_sum and not is_date(row.date):
            haul.pass_over(_SUM_ROWS, row.line)
        else:
            games.append(row)
            sums.update(row.scores)
    return games


def _times(scored: Sequence[_Scored], order: DateOrder | None) -> list[float]:
    """A row with no date was played on the same day as the one above."""
    dated = read_dates({row.line: row.date for row in scored if row.date}, order)
    if not dated:
        return [UNDATED] * len(scored)
    first, last = scored[0], scored[-1]
    if not first.date or (not last.date and len(dated) == len(scored) - 1):
        raise BadInput(
            f"line {(last if first.date else first).line}: with no date, this could "
            "be a game or the totals. Give it its date, or write Total there."
        )
    times: list[float] = []
    for row in scored:
        times.append(dated.get(row.line) or times[-1])
    return times
