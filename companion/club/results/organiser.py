"""What the organiser may do to the ledger. Each tool says what it did."""

import re
import unicodedata
import uuid
from collections.abc import Iterable, Sequence

from companion.club.poster import game_title
from companion.club.protocol.reports import GameReport, Result, placings
from companion.club.results.games import (
    EARLIER,
    OWN_HISTORY,
    PAPER,
    ListedGame,
    State,
    counted_games,
    list_games,
)
from companion.club.results.ledger import MOST_GAMES_OF_A_TABLE, Ledger
from companion.club.results.standings import Reckoner, Standings
from companion.engine.errors import BadInput
from companion.engine.names import clean_name, name_key
from companion.formats.spreadsheet import as_text, write_csv
from companion.games.registry import find_game
from companion.games.setup import check_players
from companion.language.text import (
    Name,
    Plural,
    Text,
    TextIn,
    Words,
    excerpt,
    with_commas,
)

_SOURCES = {
    PAPER: TextIn("where a result came from", "on paper"),
    OWN_HISTORY: TextIn("where a result came from", "imported"),
}
_STATES = {
    State.STRUCK: Text("Struck."),
    State.REOPENED: Text("Reopened at its table."),
    State.COPY: Text("A copy of a game that counts already."),
}
_SCORE = re.compile(r"\s*([0-9]{1,9})\s*,?")


def standings_of(ledger: Ledger) -> Standings:
    games = counted_games(ledger.games.values())
    return Reckoner().standings(games, ledger.night, ledger.spellings)


def enter_result(ledger: Ledger, game_name: str, entries: Sequence[str]) -> Words:
    """`entries` are like `Ana=12`: each player's total at the end."""
    game = find_game(game_name)
    names, totals = zip(*map(_name_and_total, entries), strict=True)
    remedy = Text("Write NAME=TOTAL for each, like Ana=12 Ben=40.")
    scores = dict(zip(check_players(game, names, remedy), totals, strict=True))
    result = Result(game.name, placings(scores, game.highest_wins), sheet="paper")
    # Its number puts it after the games that are known already, when they are rated.
    number = MOST_GAMES_OF_A_TABLE + len(ledger.games)
    report = GameReport(str(uuid.uuid4()), 1, result, number, recent=True)
    if ledger.take([(PAPER, report)]):
        raise BadInput(Text("The club's ledger is full. The result was not entered."))
    ledger.keep_a_copy()
    [entered] = list_games([ledger.games[report.id]])
    return described(entered)


def strike(ledger: Ledger, numbers: Iterable[int], struck: bool) -> Words:
    wanted = set(numbers)
    known = {game.number for game in list_games(ledger.games.values())}
    for number in sorted(wanted - known):
        raise BadInput(
            Text(
                "The club has no game {number}. "
                "`companion club games --all` lists them.",
                number=number,
            )
        )
    ledger.strike(wanted, struck)
    if struck:
        return Plural(
            "{count} game is struck.", "{count} games are struck.", len(wanted)
        )
    return Plural(
        "{count} game counts again.", "{count} games count again.", len(wanted)
    )


def games_of_table(ledger: Ledger, table: str) -> list[int]:
    games = list_games(ledger.games.values())
    if numbers := [game.number for game in games if game.source == table]:
        return numbers
    raise BadInput(Text("The club has no game from {table}.", table=excerpt(table)))


def merge(ledger: Ledger, other: str, name: str) -> Words:
    """From now on, and for all that is past, `other` counts as `name`."""
    other, name = clean_name(other), clean_name(name)
    tables = [
        {name_key(placing.name) for placing in game.result.placings}
        for game in counted_games(ledger.games.values())
    ]
    spellings = _spellings_of(ledger, other)
    if not any(spellings & seated for seated in tables):
        raise BadInput(Text("Nobody called {name} has played here.", name=Name(other)))
    others = _spellings_of(ledger, name) - spellings
    if any(spellings & seated and others & seated for seated in tables):
        raise BadInput(
            Text(
                "{one} and {other} have played each other, so they are two people.",
                one=Name(other),
                other=Name(name),
            )
        )
    ledger.spell(dict.fromkeys(spellings | others, name))
    return Text("{other} now counts as {name}.", other=Name(other), name=Name(name))


def unmerge(ledger: Ledger, other: str) -> Words:
    key = name_key(other)
    if name_key(ledger.spellings.get(key, other)) == key:
        raise BadInput(
            Text("{name} does not count as anybody else.", name=excerpt(other))
        )
    ledger.spell({other: None})
    return Text("{name} counts apart again.", name=Name(other))


def ended_games(ledger: Ledger, only_tonight: bool) -> list[ListedGame]:
    games = sorted(list_games(ledger.games.values()), key=lambda game: game.number)
    return [game for game in games if game.night == ledger.night or not only_tonight]


def described(game: ListedGame) -> Words:
    table, result = _SOURCES.get(game.source, game.source), game.report.result
    if result is None:
        return Text(
            "Game {number} ({table}). {remark}",
            number=game.number,
            table=table,
            remark=_STATES[game.state],
        )
    best_first = sorted(result.placings, key=lambda placing: placing.place)
    return Text(
        "Game {number} ({table}), {game}: {scores}. {remark}",
        number=game.number,
        table=table,
        game=game_title(result.game),
        scores=with_commas(f"{each.name} {each.score}" for each in best_first),
        remark=_STATES.get(game.state, ""),
    )


def standings_csv(standings: Standings, only_tonight: bool) -> str:
    rows = standings.tonight if only_tonight else standings.all_time
    cells = (
        (
            *(as_text(row.game), as_text(row.name), row.games, row.wins),
            *(round(row.mean_place, 2), row.rating),
        )
        for row in sorted(rows, key=lambda row: row.game)
    )
    return write_csv(
        [("game", "player", "games", "wins", "mean place", "rating"), *cells]
    )


def games_csv(games: Iterable[ListedGame]) -> str:
    """One row for each player of each game, spelt as the table had it."""
    header = ("number", "night", "table", "game", "player", "score", "place", "state")
    cells = (
        (
            *(game.number, "" if game.night == EARLIER else game.night),
            *(as_text(game.source), as_text(result.game), as_text(name)),
            *(score, place, str(game.state)),
        )
        for game in games
        if (result := game.report.result)
        for name, score, place in result.placings
    )
    return write_csv([header, *cells])


def _spellings_of(ledger: Ledger, name: str) -> set[str]:
    """The keys of all that count as one with that name."""
    key = name_key(name)
    player = name_key(ledger.spellings.get(key, name))
    merged = ledger.spellings.items()
    return {key, player, *(other for other, to in merged if name_key(to) == player)}


def _name_and_total(entry: str) -> tuple[str, int]:
    name, equals, total = entry.replace("＝", "=").rpartition("=")
    if equals and (found := _SCORE.fullmatch(unicodedata.normalize("NFKC", total))):
        return name, int(found[1])
    raise BadInput(
        Text(
            "{entry} is not a player's total. Write NAME=TOTAL, like Ana=12.",
            entry=excerpt(entry),
        )
    )
