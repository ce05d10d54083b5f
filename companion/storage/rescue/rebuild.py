"""Makes a game that holds together from the rows that a search has found of it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from companion.engine.timeline import Timeline
from companion.storage import entries
from companion.storage.database import Database
from companion.storage.errors import Unplayable
from companion.storage.formats.rows import GameRow, InputRow, RoundRow
from companion.storage.journal import timelines
from companion.storage.summary import read_standing, round_rows, spell_standing

Numbered = TypeVar("Numbered", InputRow, RoundRow)


class Rebuilt(NamedTuple):
    game: GameRow
    parts: list[InputRow | RoundRow]


def rebuild(game: GameRow, found: Database) -> Rebuilt:
    """Its inputs up to the first that is missing: those after would be guesswork."""
    inputs = list(_unbroken(found.select(InputRow, "WHERE game = ?", game.id)))
    reached: list[Timeline] = []
    with suppress(Unplayable):
        for timeline in timelines(game, inputs):
            reached.append(timeline)
    played = len(reached) - 1
    # A checksum proves that a refused input is another version's, and no damage.
    is_foreign = not reached or (played < len(inputs) and inputs[played].revision > 0)
    if is_foreign:
        rounds = list(_unbroken(found.select(RoundRow, "WHERE game = ?", game.id)))
        standing = read_standing(game)
        closed = min(standing.closed_rounds, len(rounds))
        standing = replace(standing, closed_rounds=closed)
    else:
        inputs, rounds = inputs[:played], round_rows(game.id, reached[-1])
        standing = entries.standing_of(reached[-1])
    game = game._replace(inputs=len(inputs), summary=spell_standing(standing))
    return Rebuilt(game, [*inputs, *rounds])


def _unbroken(rows: Iterable[Numbered]) -> Iterator[Numbered]:
    for number, row in enumerate(rows, start=1):
        if row.number != number:
            return
        yield row
