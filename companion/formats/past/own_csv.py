"""The CSV of `history --csv` and of `club export --games`: a row for each player."""

import re
import uuid
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from companion.engine.errors import BadInput
from companion.engine.names import clean_names, name_key
from companion.formats.past.cells import SheetRow
from companion.formats.past.dates import DateOrder, read_dates
from companion.formats.past.haul import OTHER_GAMES, Haul
from companion.formats.past.totals import read_score
from companion.formats.text import at_line
from companion.games.registry import GAMES
from companion.language.text import Text, excerpt
from companion.storage.entries import Sheet
from companion.storage.past_games import UNDATED, PastGame

_HISTORY = frozenset({"id", "time", "game", "finished", "player", "score"})
_CLUB = frozenset({"number", "game", "player", "score", "state"})
_STANDINGS = frozenset({"game", "player", "games", "wins"})
_TITLE_ROWS = 20
_MOST_PLAYERS = 100
_UNFINISHED = Text("unfinished games")
_UNCOUNTED = Text("games that the club did not count")


class _PlayerRow(NamedTuple):
    line: int
    cells: dict[str, str]

    def at(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str) -> int:
        number = read_score(self.at(column))
        if number is None:
            raise self.slip(column, "a whole number")
        return number

    def says_yes(self, column: str) -> bool:
        if name_key(self.at(column)) not in ("yes", "no"):
            raise self.slip(column, "yes or no")
        return name_key(self.at(column)) == "yes"

    def slip(self, column: str, wanted: str) -> BadInput:
        return BadInput(
            f"line {self.line}: {excerpt(self.at(column))}, under `{column}`, "
            f"is not {wanted}. Mend it, or export the file again."
        )


def is_own_csv(rows: Iterable[SheetRow]) -> bool:
    return any(map(_is_header, islice(rows, _TITLE_ROWS)))


def read_own_csv(rows: Sequence[SheetRow], order: DateOrder | None = None) -> Haul:
    header = next(filter(_is_header, rows))
    headings = list(map(name_key, header.cells))
    body = [
        _PlayerRow(row.line, dict(zip(headings, row.cells, strict=False)))
        for row in rows
        if row.line > header.line and row.cells != header.cells and any(row.cells[1:])
    ]
    if _HISTORY.issubset(headings):
        return _read_history(body, order)
    if _CLUB.issubset(headings):
        return _read_club(body)
    raise BadInput(
        "These are standings, which hold no games. "
        "Import the file of `companion club export --games`."
    )


def _is_header(row: SheetRow) -> bool:
    headings = set(map(name_key, row.cells))
    return any(kind <= headings for kind in (_HISTORY, _CLUB, _STANDINGS))


def _read_history(body: Sequence[_PlayerRow], order: DateOrder | None) -> Haul:
    haul, games = Haul(), sorted(_by_game(body, "id").items())
    firsts = [rows[0] for _, rows in games if rows[0].at("time")]
    times = read_dates({row.line: row.at("time") for row in firsts}, order)
    for (number, _uuid), rows in games:
        first = rows[0]
        if name_key(first.at("game")) not in GAMES:
            haul.pass_over(OTHER_GAMES, number)
        elif not first.says_yes("finished"):
            haul.pass_over(_UNFINISHED, number)
        else:
            haul.add(_played(rows, times.get(first.line, UNDATED)))
    return haul


def _played(rows: Sequence[_PlayerRow], started: float) -> PastGame:
    players = _named(rows, [row.at("player") for row in rows])
    rounds = _rounds(players)
    if "seated" in rows[0].cells:
        seated = [name for name, row in players.items() if row.says_yes("seated")]
    else:  # exported by a version that did not say
        seated = list(rounds[-1]["scores"] if rounds else players)
    if not seated:
        raise rows[0].slip("seated", "yes for any player")
    return PastGame(
        game=name_key(rows[0].at("game")),
        scores={name: row.number("score") for name, row in players.items()},
        seated=seated,
        started=started,
        uuid=_uuid(rows[0]),
        rounds=rounds,
        computers={
            name: name_key(row.at("computer"))
            for name, row in players.items()
            if row.at("computer")
        },
        ended_early=name_key(rows[0].at("ended early")) == "yes",
    )


def _rounds(players: dict[str, _PlayerRow]) -> list[Sheet]:
    rows = players.values()
    entered = re.findall(r"\d+", next(iter(rows)).at("entered rounds"))
    played = takewhile(lambda n: any(row.at(f"round {n}") for row in rows), count(1))
    return [
        {
            "scores": {
                name: row.number(f"round {number}")
                for name, row in players.items()
                if row.at(f"round {number}")
            },
            "entered": str(number) in entered,
        }
        for number in played
    ]


def _read_club(body: Sequence[_PlayerRow]) -> Haul:
    haul = Haul()
    for (number, _), rows in _by_game(body, "number").items():
        first = rows[0]
        if name_key(first.at("game")) not in GAMES:
            haul.pass_over(OTHER_GAMES, number)
        elif name_key(first.at("state")) in ("struck", "copy", "reopened"):
            haul.pass_over(_UNCOUNTED, number)
        elif name_key(first.at("state")) != "counted":
            raise first.slip("state", "`counted`, `struck` or `copy`")
        else:
            players = _named(rows, _as_counted(rows))
            haul.add(
                PastGame(
                    game=name_key(first.at("game")),
                    scores={name: row.number("score") for name, row in players.items()},
                    seated=list(players),
                    uuid=_uuid(first),
                    club_number=number,
                )
            )
    return haul


def _as_counted(rows: Sequence[_PlayerRow]) -> list[str]:
    """With the club's merges, unless those would seat one name twice."""
    merged = [row.at("counts as") or row.at("player") for row in rows]
    if len(set(map(name_key, merged))) == len(rows):
        return merged
    return [row.at("player") for row in rows]


def _by_game(
    body: Sequence[_PlayerRow], column: str
) -> dict[tuple[int, str], list[_PlayerRow]]:
    games = defaultdict(list)
    for row in body:
        games[row.number(column), row.at("uuid")].append(row)
    return games


def _named(rows: Sequence[_PlayerRow], names: Sequence[str]) -> dict[str, _PlayerRow]:
    if not 1 < len(rows) <= _MOST_PLAYERS:
        raise BadInput(
            f"line {rows[0].line}: this game has {len(rows)} of its rows, but needs "
            "one for each player. Export the file again."
        )
    with at_line(rows[0].line):
        return dict(zip(clean_names(names), rows, strict=True))


def _uuid(row: _PlayerRow) -> str | None:
    try:
        return str(uuid.UUID(row.at("uuid")))
    except ValueError:
        return None
