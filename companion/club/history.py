"""Stored games, as the reports that a club counts."""

import uuid

from companion.club.protocol.reports import GameReport, Result, digest, placings
from companion.games.registry import GAMES
from companion.storage.journal import Journal
from companion.storage.summary import Summary

_RECORDS = uuid.UUID("5b0c6f0e-63a1-4d0b-9a57-0d6c1f6d7c42")
_MADE_FROM_A_RECORD = 5
_FEWEST_PEOPLE = 2


def id_of_record(record: str) -> str:
    """The same wherever the record is imported, so that it counts once."""
    return str(uuid.uuid5(_RECORDS, record))


def report_of(game: Summary, recent: bool = False) -> GameReport:
    imported = game.only_scores or uuid.UUID(game.uuid).version == _MADE_FROM_A_RECORD
    return GameReport(
        id=game.uuid,
        revision=game.revision,
        result=_result(game),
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


def _result(game: Summary) -> Result | None:
    """A club places only people, so one person among computers has no result."""
    people = [name for name in game.seated if name not in game.computers]
    if not game.finished or len(people) < _FEWEST_PEOPLE:
        return None
    scores = {name: game.scores[name] for name in people}
    return Result(
        game.game,
        placings(scores, GAMES[game.game].highest_wins),
        sheet=digest([game.game, game.seated, game.rounds]),
    )
