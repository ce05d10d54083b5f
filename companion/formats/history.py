"""Stored games and players' records, as rows for a screen, a terminal or a spreadsheet."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from companion.engine.phrases import listed
from companion.formats.spreadsheet import as_text, write_csv
from companion.games.registry import GAMES
from companion.storage.journal import Summary

Grid = tuple[tuple[str, ...], ...]
ENTERED_NOTE = "* entered by hand"


def when(summary: Summary) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(summary.time))


def headline(summary: Summary) -> str:
    result = (
        f"won by {listed(summary.winners)}"
        if summary.finished
        else f"in round {len(summary.rounds)}"
    )
    return f"Game {summary.id}: {GAMES[summary.game].title}, {result} ({when(summary)})"


def rounds_grid(scores: Mapping[str, int], rounds: Sequence[Mapping[str, Any]]) -> Grid:
    header = (
        "Player",
        "Total",
        *(
            f"R{number}{'*' * sheet['entered']}"
            for number, sheet in enumerate(rounds, 1)
        ),
    )
    rows = [
        (name, str(total), *(str(sheet["scores"].get(name, "-")) for sheet in rounds))
        for name, total in scores.items()
    ]
    return (header, *rows)


def records_grid(summaries: Iterable[Summary]) -> Grid:
    """Finished games only, for the players who were seated at the end."""
    results: dict[tuple[str, str], list[tuple[int, bool]]] = defaultdict(list)
    spelling: dict[str, str] = {}
    for summary in summaries:
        for name in summary.seated if summary.finished else ():
            known = spelling.setdefault(name.casefold(), name)
            results[summary.game, known].append(
                (summary.scores[name], name in summary.winners)
            )
    rows = []
    for (game, name), played in sorted(results.items()):
        scores = [score for score, _ in played]
        best = (max if GAMES[game].highest_wins else min)(scores)
        wins, average = sum(won for _, won in played), sum(scores) / len(scores)
        rows.append(
            (
                name,
                GAMES[game].title,
                str(len(played)),
                str(wins),
                f"{average:.1f}",
                str(best),
            )
        )
    return (("Player", "Game", "Games", "Wins", "Average", "Best"), *rows)


def scores_csv(summaries: Sequence[Summary]) -> str:
    """One row for each player of each game."""
    most_rounds = max((len(summary.rounds) for summary in summaries), default=0)
    header = [
        "id",
        "time",
        "game",
        "finished",
        "player",
        "score",
        "winner",
        "entered rounds",
    ]
    rows: list[list[object]] = [
        [*header, *(f"round {number + 1}" for number in range(most_rounds))]
    ]
    for summary in summaries:
        entered = " ".join(
            f"R{number}"
            for number, sheet in enumerate(summary.rounds, 1)
            if sheet["entered"]
        )
        for name, total in summary.scores.items():
            by_round = [sheet["scores"].get(name, "") for sheet in summary.rounds]
            game = [summary.id, when(summary), summary.game, _yes_no(summary.finished)]
            player = [as_text(name), total, _yes_no(name in summary.winners), entered]
            rows.append(
                [*game, *player, *by_round, *[""] * (most_rounds - len(by_round))]
            )
    return write_csv(rows)


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
