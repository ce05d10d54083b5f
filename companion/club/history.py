"""Stored games, as the reports that a club counts."""

import time
import uuid
from contextlib import closing, suppress
from pathlib import Path

from companion.club.protocol.reports import GameReport, Result, digest, placings
from companion.engine.errors import BadInput
from companion.games.registry import GAMES
from companion.storage.errors import Damaged
from companion.storage.journal import Journal
from companion.storage.opening import open_for_reading
from companion.storage.summary import Summary

_RECORDS = uuid.UUID("5b0c6f0e-63a1-4d0b-9a57-0d6c1f6d7c42")
_MADE_FROM_A_RECORD = 5
_LOOKS_EVERY = 2.0


def id_of_record(record: str) -> str:
    """The same wherever the record is imported, so that it counts once."""
    return str(uuid.uuid5(_RECORDS, record))


def report_of(game: Summary, recent: bool = False) -> GameReport:
    imported = uuid.UUID(game.uuid).version == _MADE_FROM_A_RECORD
    return GameReport(
        id=game.uuid,
        revision=game.revision,
        result=_result(game) if game.finished else None,
        number=game.id,
        inputs=game.inputs,
        imported=imported,
        recent=recent and not imported,
    )


class TableHistory:
    """Follows a table's journal. Whatever changes from now on is recent."""

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._opened_at = journal.revision()
        self._read_to = 0

    def changes(self) -> list[GameReport]:
        """Of the games that have changed since the last call; at first, of all."""
        games, self._read_to = self._journal.changed_since(self._read_to)
        return [report_of(game, game.revision > self._opened_at) for game in games]


class ImportedGames:
    """Follows the records that are imported on the club's own computer."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._read_to = 0
        self._look_at = 0.0

    def changes(self) -> list[GameReport]:
        """The file is not kept open: a table here may have to restore or rescue it."""
        games: list[Summary] = []
        if time.monotonic() >= self._look_at:
            self._look_at = time.monotonic() + _LOOKS_EVERY
            with (
                suppress(Damaged, BadInput),
                closing(open_for_reading(self._home)) as database,
            ):
                games, self._read_to = Journal(database).changed_since(self._read_to)
        return [report for report in map(report_of, games) if report.imported]


def _result(game: Summary) -> Result:
    scores = {name: game.scores[name] for name in game.seated}
    return Result(
        game.game,
        placings(scores, GAMES[game.game].highest_wins),
        sheet=digest([game.game, game.seated, game.rounds]),
    )
