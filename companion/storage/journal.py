"""Games and their inputs. A game's state is never stored: it is its inputs, folded."""

import time
import uuid
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from companion.engine.chain import growing_fast
from companion.engine.errors import BadInput
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.language.text import Text
from companion.storage import entries
from companion.storage.database import Database, Transaction
from companion.storage.errors import Damaged, Unplayable
from companion.storage.formats.rows import GameRow, InputRow, Manifest, RoundRow
from companion.storage.summary import (
    NOT_UNDERSTOOD,
    ONLY_SCORES,
    read_standing,
    round_rows,
    spell_standing,
    summarise,
    why_not_understood,
)
from companion.storage.summary import Summary as Summary

#: As many cards as can lie on a reader together.
_RESTING = 4


@dataclass(frozen=True)
class StoredGame:
    """A game as far as it is on disk."""

    id: int
    uuid: str
    started: float
    #: When its latest input was stored.
    ended: float
    inputs: int
    timeline: Timeline
    #: Grows with each stored input, and at a restore or a rescue. It never goes back.
    revision: int = 0


class Added(NamedTuple):
    id: int
    #: False if it was there already.
    is_new: bool


class Changes(NamedTuple):
    #: Oldest change first.
    games: list[Summary]
    #: Ask with this next time.
    revision: int


class Journal:
    """The stored games. Whatever a method changes is on disk when it returns."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def start(self, setup: Setup) -> StoredGame:
        with self._database.change() as change:
            game = _put(change, Timeline.start(setup), str(uuid.uuid4()), time.time())
            change.manifest = change.manifest._replace(latest_game=game.id)
        return game

    def add(
        self,
        timeline: Timeline,
        game_uuid: str | None = None,
        started: float | None = None,
    ) -> Added:
        """Store a whole game at once, unless its uuid or the same play is there.

        It becomes the one to resume only if there is no other.
        """
        with self._database.change() as change:
            if known := self._same_game(timeline, game_uuid):
                return Added(known, is_new=False)
            started = time.time() if started is None else started
            game = _put(change, timeline, game_uuid or str(uuid.uuid4()), started)
            if not change.manifest.latest_game:
                change.manifest = change.manifest._replace(latest_game=game.id)
        return Added(game.id, is_new=True)

    def append(self, game: StoredGame, entry: entries.Entry) -> StoredGame:
        """The game after `entry`. A refused entry raises, and stores nothing."""
        timeline, now = game.timeline.apply(entry), time.time()
        number, standing = game.inputs + 1, entries.standing_of(timeline)
        with self._database.change() as change:
            stored = self._game_row(game.id)
            rounds = round_rows(game.id, timeline, before=game.timeline)
            # A write that was reported as failed may have reached the disk after all,
            # and a game from format 1 may lack the row of its last closed round.
            unwritten = standing.closed_rounds - read_standing(stored).closed_rounds
            if stored.inputs != game.inputs or unwritten > len(rounds):
                rounds = round_rows(game.id, timeline)
            updated = stored._replace(inputs=number, summary=spell_standing(standing))
            change.put([updated, _input_row(game.id, number, entry, now), *rounds])
            change.manifest = change.manifest._replace(
                inputs=change.manifest.inputs + number - stored.inputs
            )
        revision = change.manifest.revision
        return replace(
            game, ended=now, inputs=number, timeline=timeline, revision=revision
        )

    def make_latest(self, game_id: int) -> None:
        if game_id != self.latest_id():
            with self._database.change() as change:
                change.manifest = change.manifest._replace(latest_game=game_id)

    def latest_id(self) -> int | None:
        """The game started or resumed last. No order rests on the clock."""
        return self._database.manifest().latest_game or None

    @growing_fast()
    def load(self, game_id: int | None = None) -> StoredGame:
        """A game by its id, or the one played last."""
        with self._database.snapshot() as manifest:
            if game_id is None and not manifest.latest_game:
                raise BadInput(
                    Text(
                        "No game is stored yet. "
                        "Start one: companion play GAME --players Ana,Ben,Cho"
                    )
                )
            game = self._game_row(manifest.latest_game if game_id is None else game_id)
            inputs = list(self._database.select(InputRow, "WHERE game = ?", game.id))
        expected = [(game.id, number) for number in range(1, game.inputs + 1)]
        if [(row.game, row.number) for row in inputs] != expected:
            raise Damaged
        ended = inputs[-1].time if inputs else game.started
        [timeline] = deque(timelines(game, inputs), maxlen=1)
        return StoredGame(
            game.id,
            game.uuid,
            game.started,
            ended,
            game.inputs,
            timeline,
            game.revision,
        )

    def latest(self) -> StoredGame | None:
        """The game played last, if there is one that this version can play."""
        with suppress(Unplayable):
            if game_id := self.latest_id():
                return self.load(game_id)
        return None

    def summaries(
        self, limit: int = -1, skip: int = 0, *, marked: bool = False
    ) -> list[Summary]:
        """Newest first. Games that cannot be opened are left out, unless `marked`."""
        with self._database.snapshot() as manifest:
            found = map(self._summary, self._newest_first(manifest))
            wanted = (each for each in found if marked or each.mark is None)
            return list(islice(wanted, skip, None if limit < 0 else skip + limit))

    def revision(self) -> int:
        """Of everything stored. It grows with each change, and needs no clock."""
        return self._database.manifest().revision

    def changed_since(self, revision: int = 0) -> Changes:
        """The games whose revision is higher, but for those that cannot be opened."""
        with self._database.snapshot() as manifest:
            if revision == manifest.revision:
                return Changes([], revision)
            newer = "WHERE revision > ? ORDER BY revision, id"
            found = map(self._summary, self._database.select(GameRow, newer, revision))
            games = [summary for summary in found if summary.mark is None]
        return Changes(games, manifest.revision)

    def last_uids(self, game_id: int) -> list[str]:
        """The tags that may still lie on the reader."""
        tapped = "WHERE game = ? AND uid NOT NULL ORDER BY number DESC LIMIT ?"
        with self._database.snapshot():
            rows = self._database.select(InputRow, tapped, game_id, _RESTING)
            return [row.uid for row in rows if row.uid]

    def _same_game(self, timeline: Timeline, game_uuid: str | None) -> int | None:
        scores, play = entries.standing_of(timeline).scores, entries.play_of(timeline)
        for row in list(self._newest_first(self._database.manifest())):
            if row.uuid == game_uuid:
                return row.id
            if read_standing(row).scores == scores:
                with suppress(Unplayable):
                    game = self.load(row.id)
                    if entries.play_of(game.timeline) == play:
                        return row.id
        return None

    def _game_row(self, game_id: int) -> GameRow:
        for game in self._database.select(GameRow, "WHERE id = ?", game_id):
            if game.id != game_id:
                raise Damaged
            return game
        manifest = self._database.manifest()
        listed = {game.id for game in self._newest_first(manifest)}
        if game_id in listed or game_id == manifest.latest_game:
            raise Damaged
        raise BadInput(
            Text(
                "There is no game {game}. `companion history` lists the stored ones.",
                game=game_id,
            )
        )

    def _newest_first(self, manifest: Manifest) -> Iterator[GameRow]:
        if self._database.count(GameRow) != manifest.games:
            raise Damaged
        newer = manifest.highest_game + 1
        for game in self._database.select(GameRow, "ORDER BY id DESC"):
            if game.id >= newer:
                raise Damaged
            newer = game.id
            yield game

    def _summary(self, game: GameRow) -> Summary:
        rounds = self._database.select(RoundRow, "WHERE game = ?", game.id)
        return summarise(game, rounds)


def timelines(game: GameRow, inputs: Iterable[InputRow]) -> Iterator[Timeline]:
    """The game at its start and after each input, until it raises `Unplayable`."""
    if game.setup == ONLY_SCORES:
        raise Unplayable(
            Text(
                "Game {game} was imported, and only its scores are known. "
                "`companion history` shows them.",
                game=game.id,
            )
        )
    try:
        yield (timeline := Timeline.start(entries.read_setup(game.setup)))
        for row in inputs:
            stored = entries.StoredInput(row.word, row.uid, row.detail)
            yield (timeline := entries.apply_stored(timeline, stored))
    except NOT_UNDERSTOOD as error:
        raise Unplayable(
            Text(
                "Game {game} is kept, but this version cannot open it: {cause} "
                "Upgrade the companion.",
                game=game.id,
                cause=why_not_understood(error),
            )
        ) from None


def _put(
    change: Transaction, played: Timeline, game_uuid: str, now: float
) -> StoredGame:
    """A new game, with the moves that stand in `played`."""
    game_id, setup = change.manifest.highest_game + 1, played.match.setup
    timeline, inputs = Timeline.start(setup), []
    for number, entry in enumerate(entries.standing_entries(played), start=1):
        timeline = timeline.apply(entry)
        inputs.append(_input_row(game_id, number, entry, now))
    summary = spell_standing(entries.standing_of(timeline))
    row = GameRow(
        game_id, game_uuid, entries.spell_setup(setup), now, len(inputs), summary
    )
    change.put_game(row, [*inputs, *round_rows(game_id, timeline)])
    revision = change.manifest.revision
    return StoredGame(game_id, game_uuid, now, now, len(inputs), timeline, revision)


def _input_row(
    game_id: int, number: int, entry: entries.Entry, stored: float
) -> InputRow:
    word, uid, detail = entries.spell_entry(entry)
    return InputRow(game_id, number, word, uid, stored, detail)
