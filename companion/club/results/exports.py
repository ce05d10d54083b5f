"""The standings and the games, as CSV."""

from collections.abc import Iterable, Mapping

from companion.club.results.games import EARLIER, ListedGame, in_rating_order
from companion.club.results.standings import PlayerStanding
from companion.engine.names import name_key
from companion.formats.spreadsheet import as_text, write_csv

_STANDINGS = ("game", "player", "games", "wins", "mean place", "rating")
_GAMES = (
    *("number", "night", "table", "game", "player", "score", "place", "state"),
    *("counts as", "uuid"),
)


def standings_csv(standings: Iterable[PlayerStanding]) -> str:
    cells = (
        (
            *(as_text(row.game), as_text(row.name), row.games, row.wins),
            *(round(row.mean_place, 2), row.rating),
        )
        for row in sorted(standings, key=lambda row: row.game)
    )
    return write_csv([_STANDINGS, *cells])


def games_csv(games: Iterable[ListedGame], spellings: Mapping[str, str]) -> str:
    """One row for each player of each game. An import rates them in this order."""
    cells = (
        (
            *(game.number, "" if game.night == EARLIER else game.night),
            *(as_text(game.source), as_text(result.game), as_text(name)),
            *(score, place, str(game.state)),
            *(as_text(spellings.get(name_key(name), "")), as_text(game.report.id)),
        )
        for game in in_rating_order(games)
        if (result := game.report.result)
        for name, score, place in result.placings
    )
    return write_csv([_GAMES, *cells])
