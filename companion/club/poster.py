"""The board in words, the same for the screen and the page."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from companion.club.board import ClubBoard
from companion.club.protocol.reports import placings
from companion.club.results.standings import PlayerStanding, by_game
from companion.club.tables import Glance, HeardTable
from companion.games.registry import GAMES
from companion.language.text import Average, Name, Plural, Text, TextIn, Words, all_of

#: Of each list. The CSV has them all.
MOST_ROWS, MOST_GAMES = 100, 8
TITLE = Text("Club night")
NO_TABLES = Text("No table has joined yet. To add one: companion club add-table NAME")
NO_RESULTS = Text("No game has been finished yet.")
COLUMNS: tuple[Words, ...] = (
    Text("Player"),
    Text("Games"),
    Text("Wins"),
    TextIn("a player's mean place, as a short heading", "Avg place"),
    Text("Rating"),
)


class Mood(StrEnum):
    PLAYING = "playing"
    FINISHED = "finished"
    FREE = "free"
    OFFLINE = "offline"
    TROUBLED = "troubled"


class SeatScore(NamedTuple):
    name: str
    score: int
    leads: bool


@dataclass(frozen=True)
class TableTile:
    """One table."""

    name: str
    mood: Mood
    #: The game and its round.
    heading: Words
    status: Words
    #: The leader first.
    seats: tuple[SeatScore, ...]


class RankedRow(NamedTuple):
    #: Those with the same wins and mean place share one.
    rank: int
    name: str
    #: Under the rest of `COLUMNS`.
    figures: tuple[Words, ...]


@dataclass(frozen=True)
class Ranking:
    """The standings of one game."""

    title: Words
    rows: tuple[RankedRow, ...]
    #: Of whom the first `MOST_ROWS` have a row.
    players: int

    def beyond(self, shown: int) -> Words:
        """What stands under a list that has room for only that many."""
        rest = self.players - min(shown, len(self.rows))
        more = Plural("and {count} more player", "and {count} more players", rest)
        return more if rest else ""


def game_title(name: str) -> Words:
    """A newer table may play a game that this version does not know."""
    return GAMES[name].title if name in GAMES else name


def attendance(board: ClubBoard) -> Words:
    online = sum(table.online for table in board.tables)
    return Plural("{count} table online", "{count} tables online", online)


def card_of(table: HeardTable) -> TableTile:
    glance = table.glance
    mood, status = _mood(table)
    if glance is None:
        return TableTile(table.name, mood, "", status, ())
    title = game_title(glance.game)
    heading = Text("{game}, round {round}", game=title, round=glance.round)
    return TableTile(table.name, mood, heading, status, _seats(glance))


def sheets_of(board: ClubBoard) -> list[Ranking]:
    """Tonight's first."""
    return [
        *(
            Ranking(Text("{game}: tonight", game=title), _rows(ranked), len(ranked))
            for title, ranked in _lists(board.standings.tonight)
        ),
        *(
            Ranking(Text("{game}: all time", game=title), _rows(ranked), len(ranked))
            for title, ranked in _lists(board.standings.all_time)
        ),
    ]


def _lists(
    standings: Iterable[PlayerStanding],
) -> list[tuple[Words, Sequence[PlayerStanding]]]:
    games = sorted(by_game(standings).items(), key=lambda game: game[0] not in GAMES)
    return [(game_title(game), ranked) for game, ranked in games[:MOST_GAMES]]


def _rows(standings: Sequence[PlayerStanding]) -> tuple[RankedRow, ...]:
    ranks: dict[tuple[int, float], int] = {}
    rows = []
    for position, each in enumerate(standings[:MOST_ROWS], start=1):
        rank = ranks.setdefault((each.wins, each.mean_place), position)
        rating = "-" if each.rating is None else str(each.rating)
        figures = (str(each.games), str(each.wins), Average(each.mean_place), rating)
        rows.append(RankedRow(rank, each.name, figures))
    return tuple(rows)


def _seats(glance: Glance) -> tuple[SeatScore, ...]:
    placed = placings(dict(glance.scores), glance.highest_wins)
    has_lead = glance.finished or any(each.place > 1 for each in placed)
    return tuple(
        SeatScore(each.name, each.score, has_lead and each.place == 1)
        for each in sorted(placed, key=lambda each: each.place)
    )


def _mood(table: HeardTable) -> tuple[Mood, Words]:
    glance = table.glance
    if table.is_full:
        return Mood.TROUBLED, Text("Too many games: new ones do not count")
    if table.has_twin:
        return Mood.TROUBLED, Text("Two tables have this name")
    if table.is_garbled:
        return Mood.TROUBLED, Text("Sent something unreadable")
    if not table.online:
        return Mood.OFFLINE, TextIn("a table of a club", "Offline")
    if glance is None:
        return Mood.FREE, TextIn("a table with no game", "Free")
    if glance.finished:
        winners = all_of(Name(seat.name) for seat in _seats(glance) if seat.leads)
        return Mood.FINISHED, Text("Won by {players}", players=winners)
    if glance.awaited:
        return Mood.PLAYING, Text("Next: {player}", player=Name(glance.awaited))
    return Mood.PLAYING, TextIn("a table with a game under way", "Playing")
