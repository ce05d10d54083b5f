"""Stored games and players' records, as rows for a screen or a spreadsheet."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.engine.names import name_key
from companion.formats.round_headings import round_heading
from companion.formats.spreadsheet import as_text, write_csv
from companion.games.registry import GAMES
from companion.language.text import Average, Name, Text, Words, all_of
from companion.storage.journal import Summary
from companion.storage.past_games import UNDATED

Grid = tuple[tuple[Words, ...], ...]
_CSV_COLUMNS = ("id", "time", "game", "finished", "player", "score", "winner")
_LAST_CSV_COLUMNS = ("seated", "computer", "uuid", "ended early")


@dataclass(frozen=True)
class _Result:
    score: int
    won: bool


def when(summary: Summary) -> Words:
    """Of an imported game, the day may be all that is known, or not even that."""
    if summary.only_scores:
        return _time(summary).removesuffix(" 00:00") or Text("no date")
    return _time(summary)


def _time(summary: Summary) -> str:
    if summary.only_scores and summary.time == UNDATED:
        return ""
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.time))


def headline(summary: Summary) -> Words:
    if summary.mark is not None:
        return Text(
            "Game {number}: {game}, which this version cannot open ({when})",
            number=summary.id,
            game=summary.game,
            when=when(summary),
        )
    result = Text("in round {round}", round=len(summary.rounds))
    if summary.finished:
        result = Text("won by {players}", players=all_of(map(Name, summary.winners)))
    if summary.ended_early:
        result = Text("ended early, {result}", result=result)
    return Text(
        "Game {number}: {game}, {result} ({when})",
        number=summary.id,
        game=GAMES[summary.game].title,
        result=result,
        when=when(summary),
    )


def rounds_grid(
    scores: Mapping[str, int],
    rounds: Sequence[Mapping[str, Any]],
    heading: Callable[[int, bool], Words] = round_heading,
) -> Grid:
    headings = [
        heading(number, sheet["entered"])
        for number, sheet in enumerate(rounds, start=1)
    ]
    rows: list[tuple[Words, ...]] = [
        (Name(name), total, *(sheet["scores"].get(name, "-") for sheet in rounds))
        for name, total in scores.items()
    ]
    return ((Text("Player"), Text("Total"), *headings), *rows)


def records_grid(summaries: Iterable[Summary]) -> Grid:
    """Finished games only, for the players who were seated at the end."""
    results: dict[tuple[str, str], list[_Result]] = defaultdict(list)
    spellings: dict[str, str] = {}
    for summary in summaries:
        if not summary.finished or summary.mark is not None:
            continue
        for name in summary.seated:
            spelling = spellings.setdefault(name_key(name), name)
            result = _Result(summary.scores[name], name in summary.winners)
            results[summary.game, spelling].append(result)
    header = (
        *(Text("Player"), Text("Game"), Text("Games")),
        *(Text("Wins"), Text("Average"), Text("Best")),
    )
    rows = [_record(game, name, results[game, name]) for game, name in sorted(results)]
    return (header, *rows)


def _record(game_name: str, player: str, results: list[_Result]) -> tuple[Words, ...]:
    game, scores = GAMES[game_name], [result.score for result in results]
    wins = sum(result.won for result in results)
    average = Average(sum(scores) / len(scores))
    best = max(scores) if game.highest_wins else min(scores)
    return (Name(player), game.title, len(results), wins, average, best)


def scores_csv(summaries: Sequence[Summary]) -> str:
    """One row for each player of each game."""
    most_rounds = max((len(summary.rounds) for summary in summaries), default=0)
    rounds = [f"round {number + 1}" for number in range(most_rounds)]
    header = [*_CSV_COLUMNS, "entered rounds", *rounds, *_LAST_CSV_COLUMNS]
    rows = [
        _csv_row(summary, name, most_rounds)
        for summary in summaries
        for name in summary.scores
    ]
    return write_csv([header, *rows])


def _csv_row(summary: Summary, name: str, most_rounds: int) -> list[object]:
    numbered = enumerate(summary.rounds, start=1)
    return [
        summary.id,
        _time(summary),
        summary.game,
        _yes_no(summary.finished),
        as_text(name),
        summary.scores[name],
        _yes_no(name in summary.winners),
        " ".join(f"R{number}" for number, sheet in numbered if sheet["entered"]),
        *(sheet["scores"].get(name, "") for sheet in summary.rounds),
        *[""] * (most_rounds - len(summary.rounds)),
        _yes_no(name in summary.seated),
        summary.computers.get(name, ""),
        summary.uuid,
        _yes_no(summary.ended_early),
    ]


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
