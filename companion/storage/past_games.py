"""Games that were played without the companion, so that only their scores are known."""

import json
import time
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from companion.engine.names import name_key
from companion.games.registry import GAMES
from companion.storage.database import Database, Transaction
from companion.storage.entries import PublicScores, Sheet
from companion.storage.formats.rows import GameRow, RoundRow
from companion.storage.journal import Journal
from companion.storage.summary import ONLY_SCORES, Summary, spell_standing

UNDATED = 0.0
_RANDOM = 4
_PAST_GAMES = uuid.UUID("0f3f6c52-7a0e-4f0b-8d43-5c1e2b9a6d17")


@dataclass(frozen=True)
class PastGame:
    game: str
    scores: Mapping[str, int]
    #: Those who were there at the end.
    seated: Sequence[str]
    started: float = UNDATED
    #: Only our own exports know these.
    uuid: str | None = None
    rounds: Sequence[Sheet] = ()
    club_number: int | None = None
    computers: Mapping[str, str] = field(default_factory=dict)
    ended_early: bool = False


def add_past_games(database: Database, games: Sequence[PastGame]) -> int:
    """Stores those that are not there yet, and gives their number."""
    with database.change() as change:
        new = list(_not_among(Journal(database).summaries(marked=True), games))
        for game_uuid, game in new:
            _put(change, game_uuid, game)
    return len(new)


def totals_key(game: str, scores: Mapping[str, int]) -> str:
    """Equal for the same totals of the same players, in any order and spelling."""
    return json.dumps([game, sorted((name_key(n), s) for n, s in scores.items())])


def _not_among(
    stored: Sequence[Summary], games: Sequence[PastGame]
) -> Iterator[tuple[str, PastGame]]:
    """A stored game stands for one of `games` at most: a result can come twice."""
    named = dict(zip(_uuids(games), games, strict=True))
    unclaimed = defaultdict(list)
    for summary in stored:
        if named.pop(summary.uuid, None) is None and summary.finished:
            unclaimed[totals_key(summary.game, summary.scores)].append(summary)
    for game_uuid, game in named.items():
        alike = unclaimed[totals_key(game.game, game.scores)]
        if same := next((each for each in alike if _is_the_same(game, each)), None):
            alike.remove(same)
        else:
            yield game_uuid, game


def _is_the_same(game: PastGame, stored: Summary) -> bool:
    """Of two with the same totals. A record is dated by its import, but has rounds."""
    if _was_played_with_us(game.uuid) and _was_played_with_us(stored.uuid):
        return False  # a club's export has no dates, so only the ids tell them apart
    same_rounds = len(game.rounds) > 1 and list(game.rounds) == stored.rounds
    return same_rounds or _day(game.started) == _day(stored.time)


def _was_played_with_us(game_uuid: str | None) -> bool:
    """A table or a club picks an id at random. An import derives one from the game."""
    return game_uuid is not None and uuid.UUID(game_uuid).version == _RANDOM


def _uuids(games: Sequence[PastGame]) -> Iterator[str]:
    """The same on every machine, so that a club counts each game once."""
    seen = Counter[str]()
    for game in games:
        key = _day(game.started) + totals_key(game.game, game.scores)
        seen[key] += 1
        yield game.uuid or str(uuid.uuid5(_PAST_GAMES, f"{key}{seen[key]}"))


def _day(started: float) -> str:
    if started == UNDATED:
        return ""
    return time.strftime("%Y-%m-%d", time.localtime(started))


def _put(change: Transaction, game_uuid: str, game: PastGame) -> None:
    best_of = max if GAMES[game.game].highest_wins else min
    best = best_of(game.scores[name] for name in game.seated)
    scores = PublicScores(
        game=game.game,
        finished=True,
        scores=dict(game.scores),
        winners=[name for name in game.seated if game.scores[name] == best],
        seated=list(game.seated),
        closed_rounds=len(game.rounds),
        open_round=None,
        computers=dict(game.computers),
        ended_early=game.ended_early,
    )
    number = change.manifest.highest_game + 1
    row = GameRow(
        number, game_uuid, ONLY_SCORES, game.started, 0, spell_standing(scores)
    )
    rounds = [
        RoundRow(number, place, json.dumps(sheet))
        for place, sheet in enumerate(game.rounds, start=1)
    ]
    change.put_game(row, rounds)
