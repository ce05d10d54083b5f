"""What the organiser may do to the ledger. Each tool says what it did."""

import re
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import groupby
from operator import attrgetter

from companion.club.poster import game_title
from companion.club.protocol.reports import GameReport, Result, placings
from companion.club.results.games import (
    EARLIER,
    OWN_HISTORY,
    PAPER,
    ClubGame,
    ListedGame,
    State,
    counted_games,
    list_games,
)
from companion.club.results.ledger import MOST_GAMES_OF_A_TABLE, Ledger
from companion.club.results.slips import merge_command
from companion.club.results.standings import player_key
from companion.engine.errors import BadInput
from companion.engine.names import clean_name, name_key
from companion.formats.past.totals import read_score, true_totals
from companion.games.registry import find_game
from companion.games.setup import check_players
from companion.language.text import (
    Name,
    Plural,
    Text,
    TextIn,
    Words,
    excerpt,
    sentences,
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
_NAME_AND_TOTAL = re.compile(r"(.*)[=＝](.*?),?", re.DOTALL)


def paper_result(
    game_name: str, entries: Sequence[str], count_down: int | None = None
) -> Result:
    """`entries` are like `Ana=12`: each player's total at the end."""
    game = find_game(game_name)
    names, written = zip(*map(_name_and_total, entries), strict=True)
    remedy = Text("Write NAME=TOTAL for each, like Ana=12 Ben=40.")
    scores = dict(zip(check_players(game, names, remedy), written, strict=True))
    totals = true_totals(game, scores, count_down)
    return Result(game.name, placings(totals, game.highest_wins), sheet="paper")


def enter(ledger: Ledger, result: Result, night: int | None = None) -> ListedGame:
    with ledger.changing():
        night = ledger.night if night is None else night
        check_night(ledger, night)
        # This puts it after the games that are known already, when they are rated.
        number = MOST_GAMES_OF_A_TABLE + len(ledger.games)
        report = GameReport(str(uuid.uuid4()), 1, result, number)
        if ledger.take([(PAPER, report)]):
            raise BadInput(
                Text("The club's ledger is full. The result was not entered.")
            )
        ledger.amend([replace(ledger.games[report.id], night=night)])
    [entered] = list_games([ledger.games[report.id]])
    return entered


def move(ledger: Ledger, numbers: Iterable[int], night: int) -> Words:
    with ledger.changing():
        check_night(ledger, night)
        games = _numbered(ledger, numbers)
        ledger.amend(replace(game, night=night) for game in games)
    return Plural(
        "{count} game is now in night {night}.",
        "{count} games are now in night {night}.",
        len(games),
        night=night,
    )


def strike(
    ledger: Ledger, numbers: Iterable[int], table: str | None, struck: bool
) -> Words:
    """Undoing it for a table leaves those games struck that were struck by number."""
    with ledger.changing():
        changed = {
            game.id: replace(game, struck_with_table=struck)
            for game in (_of_table(ledger, table) if table else ())
        }
        numbered = _numbered(ledger, numbers)
        for game in numbered:
            changed[game.id] = replace(game, struck=struck, struck_with_table=False)
        ledger.amend(changed.values())
    still_struck = sum(game.is_struck for game in changed.values())
    if struck:
        count = Plural(
            "{count} game is struck.", "{count} games are struck.", still_struck
        )
        # So that a mistyped number is seen.
        return sentences(count, *map(described, list_games(numbered)))
    revived = Plural(
        "{count} game counts again.",
        "{count} games count again.",
        len(changed) - still_struck,
    )
    staying = Plural(
        "{count} game stays struck. Undo that by its number.",
        "{count} games stay struck. Undo that by their numbers.",
        still_struck,
    )
    return sentences(revived, staying if still_struck else None)


def merge(ledger: Ledger, other: str, name: str) -> Words:
    """From now on, and for all that is past, `other` counts as `name`."""
    other, name = clean_name(other), clean_name(name)
    leaving, staying = (player_key(each, ledger.spellings) for each in (other, name))
    tables = [
        {player_key(each.name, ledger.spellings): each.name for each in result.placings}
        for _night, result in counted_games(ledger.listed())
    ]
    players = {key: spelt for seated in tables for key, spelt in seated.items()}
    if leaving not in players:
        raise BadInput(Text("Nobody called {name} has played here.", name=Name(other)))
    if leaving != staying and any({leaving, staying} <= set(each) for each in tables):
        raise BadInput(
            Text(
                "{one} and {other} have played each other, so they are two people.",
                one=Name(other),
                other=Name(name),
            )
        )
    spellings = [
        spelling
        for spelling in (other, name, leaving, staying, *ledger.spellings)
        if player_key(spelling, ledger.spellings) in (leaving, staying)
    ]
    ledger.spell(dict.fromkeys(spellings, name))
    merged = Text("{other} now counts as {name}.", other=Name(other), name=Name(name))
    if staying in players:
        return merged
    del players[leaving]
    return sentences(merged, _only_renamed(name, players))


def unmerge(ledger: Ledger, other: str) -> Words:
    if player_key(other, ledger.spellings) == name_key(other):
        raise BadInput(
            Text("{name} does not count as anybody else.", name=excerpt(other))
        )
    ledger.spell({other: None})
    return Text("{name} counts apart again.", name=Name(other))


def night_by_night(games: Iterable[ListedGame]) -> list[Words]:
    lines: list[Words] = []
    night_of = attrgetter("night")
    for night, its_games in groupby(sorted(games, key=night_of), key=night_of):
        if night == EARLIER:
            lines.append(Text("Night 0 (before the club heard of them):"))
        else:
            lines.append(Text("Night {night}:", night=night))
        lines += map(described, its_games)
    return lines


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


def check_night(ledger: Ledger, night: int) -> None:
    if night > ledger.night:
        raise BadInput(
            Text(
                "There is no night {night} yet: tonight is night {tonight}. "
                "`companion club games --all` lists the nights.",
                night=night,
                tonight=ledger.night,
            )
        )


def _numbered(ledger: Ledger, numbers: Iterable[int]) -> list[ClubGame]:
    ended = {game.number: game for game in ledger.games.values() if game.has_ended}
    wanted = sorted(set(numbers))
    for number in wanted:
        if number not in ended:
            raise BadInput(
                Text(
                    "The club has no game {number}. "
                    "`companion club games --all` lists them.",
                    number=number,
                )
            )
    return [ended[number] for number in wanted]


def _of_table(ledger: Ledger, table: str) -> list[ClubGame]:
    if numbers := [game.number for game in ledger.listed() if game.source == table]:
        return _numbered(ledger, numbers)
    raise BadInput(Text("The club has no game from {table}.", table=excerpt(table)))


def _only_renamed(name: str, players: dict[str, str]) -> Words:
    renamed = Text(
        "Nobody called {name} has played here, so only the name has changed.",
        name=Name(name),
    )
    for nearest in get_close_matches(name_key(name), players, n=1):
        remedy = Text(
            "If you meant {meant}, run: {command}",
            meant=players[nearest],
            command=merge_command(name, players[nearest]),
        )
        return sentences(renamed, remedy)
    return renamed


def _name_and_total(entry: str) -> tuple[str, int]:
    found = _NAME_AND_TOTAL.fullmatch(entry)
    if found and (total := read_score(found[2])) is not None:
        return found[1], total
    raise BadInput(
        Text(
            "{entry} is not a player's total. Write NAME=TOTAL, like Ana=12 or "
            '"Mary Ann=30".',
            entry=excerpt(entry),
        )
    )
