"""`import`: records and past results into the history."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from companion.cli.common_options import encoding_option
from companion.cli.language import chosen_language
from companion.cli.stores import open_data
from companion.club.history import id_of_record
from companion.club.results.ledger import Ledger
from companion.engine.errors import BadInput, Explained
from companion.engine.timeline import Timeline
from companion.formats.past.dates import DateOrder
from companion.formats.past.haul import OTHER_GAMES, Haul
from companion.formats.past.reading import SheetHints, read_past
from companion.formats.record import MOST_MEGABYTES, write_record
from companion.formats.text import read_lines
from companion.games.registry import find_game
from companion.language.text import Plural, Text, Words, sentences, with_commas
from companion.storage.past_games import PastGame, add_past_games, totals_key
from companion.storage.store import Store

_MOST_LISTED = 12


@click.command("import")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False),
)
@click.option("--game", metavar="GAME", help="The game of a score sheet.")
@click.option(
    "--count-down",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The sheet's cells are points left of N.",
)
@click.option(
    "--dates",
    type=click.Choice([order.value for order in DateOrder], case_sensitive=False),
    help="The order of day, month and year, if the dates do not show it.",
)
@encoding_option
def import_records(
    files: tuple[Path, ...],
    game: str | None,
    count_down: int | None,
    dates: str | None,
    encoding: str | None,
) -> None:
    """Add records, score sheets, BG Stats exports or our own CSV to the history.

    A game that is there is not added again. If one file is refused, none is imported.
    """
    hints = SheetHints(
        game=None if game is None else find_game(game),
        count_down=count_down,
        dates=None if dates is None else DateOrder(dates),
    )
    contents = [_read(file, hints, encoding) for file in files]
    report: list[Words] = []
    with open_data("write") as store, store.database.change():
        for file, content in zip(files, contents, strict=True):
            if isinstance(content, Haul):
                report += _add_haul(store, str(file), content)
            else:
                report.append(_add_record(store, str(file), content))
    print(*map(chosen_language().say, report), sep="\n")


def _read(file: Path, hints: SheetHints, encoding: str | None) -> Timeline | Haul:
    try:
        return read_past(read_lines(file, MOST_MEGABYTES, encoding), hints)
    except Explained as error:
        raise BadInput(
            Text(
                "{file}: {cause} Nothing was imported.",
                file=str(file),
                cause=error.words,
            )
        ) from None


def _add_record(store: Store, name: str, timeline: Timeline) -> Words:
    number, is_new = store.journal.add(timeline, id_of_record(write_record(timeline)))
    if not is_new:
        return Text(
            "{file} is there already, as game {number}.", file=name, number=number
        )
    if timeline.match.finished:
        return Text("{file} is now game {number}.", file=name, number=number)
    return Text(
        "{file} is now game {number}. It is not finished, so it has no winner yet.",
        file=name,
        number=number,
    )


def _add_haul(store: Store, name: str, haul: Haul) -> Iterator[Words]:
    added = add_past_games(store.database, _known_to_the_club(store, haul.games))
    new = Plural(
        "{file}: {count} game was added.",
        "{file}: {count} games were added.",
        added,
        file=name,
    )
    known = len(haul.games) - added
    old = Plural("{count} was there already.", "{count} were there already.", known)
    yield sentences(new, old if known else None)
    if players := list(dict.fromkeys(n for game in haul.games for n in game.scores)):
        yield Text("Players: {players}", players=_some_of(players))
    for reason, places in haul.passed_over.items():
        counted = Text(
            "Passed over, {reason}: {count}", reason=reason, count=len(places)
        )
        if reason != OTHER_GAMES:
            counted = Text("{what} ({places})", what=counted, places=_some_of(places))
        yield counted


def _known_to_the_club(store: Store, games: Sequence[PastGame]) -> Sequence[PastGame]:
    """An export with no uuids may come from this very club, which counts its games."""
    if all(game.uuid or game.club_number is None for game in games):
        return games
    ids: dict[tuple[int | None, str], str] = {}
    for listed in Ledger(store).listed():
        if result := listed.report.result:
            scores = {name: score for name, score, _place in result.placings}
            ids[listed.number, totals_key(result.game, scores)] = listed.report.id

    def named(game: PastGame) -> PastGame:
        known = ids.get((game.club_number, totals_key(game.game, game.scores)))
        return replace(game, uuid=game.uuid or known)

    return list(map(named, games))


def _some_of(items: Sequence[str]) -> Words:
    shown = list(items[:_MOST_LISTED])
    return with_commas(shown if len(items) <= _MOST_LISTED else [*shown, "..."])
