"""What history shows of a game. It is kept beside the inputs, to spare a replay."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from companion.engine.errors import Refused
from companion.engine.timeline import Timeline
from companion.language.language import ENGLISH
from companion.language.text import Text, Words
from companion.storage import entries
from companion.storage.errors import Damaged
from companion.storage.formats.rows import GameRow, RoundRow

#: How a stored setup or input fails, if this version cannot make sense of it.
NOT_UNDERSTOOD = (Refused, ValueError, LookupError, TypeError, AttributeError)
#: The setup of a game that was imported with no record of its play.
ONLY_SCORES = '{"only_scores": true}'
_JSON_KEYS = ("id", "time", "game", "finished", "scores", "winners", "seated", "rounds")


@dataclass(frozen=True)
class Summary:
    """A stored game's public result."""

    id: int
    time: float
    game: str
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    seated: list[str]
    rounds: list[entries.Sheet]
    uuid: str = field(default="", compare=False)
    inputs: int = field(default=0, compare=False)
    #: Grows with each stored input, and at a restore or a rescue. It never goes back.
    revision: int = field(default=0, compare=False)
    #: Why this version cannot open the game, if it cannot. `game` may be unknown then.
    mark: Words | None = None
    #: Name to level. A club does not count them.
    computers: dict[str, str] = field(default_factory=dict)
    #: Whether the table stopped the game before its end.
    ended_early: bool = False
    #: Imported with no record of its play, so it cannot be opened.
    only_scores: bool = False

    def as_json(self) -> dict[str, Any]:
        shown = {key: getattr(self, key) for key in _JSON_KEYS}
        if self.mark is not None:
            shown["unplayable"] = ENGLISH.say(self.mark)
        if self.ended_early:
            shown["ended_early"] = True
        if self.only_scores:
            shown["only_scores"] = True
        return shown


def summarise(game: GameRow, rounds: Iterable[RoundRow]) -> Summary:
    standing = read_standing(game)
    # An undo leaves the row of a round that is open again.
    closed = [row for row in rounds if row.number <= standing.closed_rounds]
    if [row.number for row in closed] != list(range(1, standing.closed_rounds + 1)):
        raise Damaged
    sheets = [json.loads(row.sheet) for row in closed]
    if standing.open_round:
        sheets.append(standing.open_round)
    return Summary(
        id=game.id,
        time=game.started,
        game=standing.game,
        finished=standing.finished,
        scores=standing.scores,
        winners=standing.winners,
        seated=standing.seated,
        rounds=sheets,
        uuid=game.uuid,
        inputs=game.inputs,
        revision=game.revision,
        mark=_mark(game.setup),
        computers=standing.computers,
        ended_early=standing.ended_early,
        only_scores=game.setup == ONLY_SCORES,
    )


def read_standing(game: GameRow) -> entries.PublicScores:
    return entries.PublicScores(**json.loads(game.summary))


def spell_standing(standing: entries.PublicScores) -> str:
    return json.dumps(vars(standing))


def round_rows(
    game_id: int, timeline: Timeline, before: Timeline | None = None
) -> list[RoundRow]:
    """The rows of the closed rounds, but for those that `before` had already."""
    return [
        RoundRow(game_id, number, json.dumps(sheet))
        for number, sheet in entries.newly_closed(timeline, before)
    ]


def why_not_understood(error: Exception) -> Words:
    if isinstance(error, Refused):
        return error.words
    return Text("It is stored in a form that this version does not know.")


@lru_cache(maxsize=256)
def _mark(setup: str) -> Words | None:
    try:
        if setup != ONLY_SCORES:
            entries.read_setup(setup)
    except NOT_UNDERSTOOD as error:
        return why_not_understood(error)
    return None
