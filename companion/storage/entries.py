"""How the engine's values are spelt in the database. No other module here knows."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.engine.chain import Chain
from companion.engine.inputs import Input, Origin, Source
from companion.engine.mats import Lay, Lift, TurnUp
from companion.engine.notation import parse, spell
from companion.engine.setup import Setup
from companion.engine.timeline import Entry as Entry
from companion.engine.timeline import Rewrite, Timeline
from companion.engine.view import RoundScore
from companion.games.setup import make_setup

#: A round's `scores`, and whether they were `entered`.
Sheet = dict[str, Any]

_REPAIR, _LAY, _LIFT, _TURN_UP = "repair", "lay", "lift", "turnup"


class StoredInput(NamedTuple):
    """An entry as its three columns."""

    word: str
    uid: str | None = None
    detail: str | None = None


@dataclass(frozen=True)
class PublicScores:
    """A game's public scores, in a size that does not grow with its rounds."""

    game: str
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    seated: list[str]
    closed_rounds: int
    #: The round in play, unless the last closed one is still on show.
    open_round: Sheet | None
    #: Name to level.
    computers: dict[str, str] = field(default_factory=dict)


def spell_entry(entry: Entry) -> StoredInput:
    match entry:
        case Rewrite(keep, moves):
            spelt = [(spell(move.action), move.origin.uid) for move in moves]
            detail = json.dumps({"keep": keep, "moves": spelt})
            return StoredInput(_REPAIR, detail=detail)
        case Lay(player, Input(card, origin), at_once):
            laid = {"player": player, "card": spell(card), "reader": origin.reader}
            return StoredInput(
                _LAY, origin.uid, json.dumps(laid | {"at_once": at_once})
            )
        case Lift(player):
            return StoredInput(_LIFT, detail=json.dumps({"player": player}))
        case TurnUp():
            return StoredInput(_TURN_UP)
        case Input(action, origin):
            return StoredInput(spell(action), origin.uid)


def apply_stored(timeline: Timeline, stored: StoredInput) -> Timeline:
    """Raises `Refused` if the rules do not take it."""
    return timeline.apply(_read_entry(stored))


def standing_entries(timeline: Timeline) -> list[Entry]:
    """The shortest run of entries that leads to the same match."""
    line = timeline.history
    return [*(step.move for step in line.steps), *line.mats.laid]


def play_of(timeline: Timeline) -> tuple[object, ...]:
    """What a record keeps of a game: two that agree in this are the same game."""
    setup = timeline.match.setup
    words = [spell(step.move.action) for step in timeline.history.public().steps]
    return (setup.game.name, setup.players, dict(setup.options), words)


def spell_setup(setup: Setup) -> str:
    return json.dumps(
        {
            "game": setup.game.name,
            "players": setup.players,
            "options": dict(setup.options),
        }
    )


def read_setup(text: str) -> Setup:
    """Raises `Refused` for a game or an option that this version does not know."""
    stored = json.loads(text)
    return make_setup(stored["game"], stored["players"], stored["options"])


def standing_of(timeline: Timeline) -> PublicScores:
    """Called at every tap, so it must cost the same in any round."""
    match = timeline.match
    return PublicScores(
        game=match.setup.game.name,
        finished=match.finished,
        scores=match.totals,
        winners=list(match.winners),
        seated=list(match.seated),
        closed_rounds=len(match.closed),
        open_round=None if match.showing_finished_round else _sheet(match.sheets.last),
    )


def newly_closed(
    timeline: Timeline, before: Timeline | None = None
) -> Iterator[tuple[int, Sheet]]:
    """Each closed round that `before` does not share, with its number, last first.

    Called at every tap, so it must not walk the rounds that they do share.
    """
    closed = timeline.match.closed
    known = before.match.closed if before else Chain[RoundScore]()
    while closed:
        while len(known) > len(closed):
            known = known.earlier
        if known is closed:
            return
        yield len(closed), _sheet(closed.last)
        closed = closed.earlier


def _read_entry(stored: StoredInput) -> Entry:
    if stored.word == _TURN_UP:
        return TurnUp()
    if stored.word not in (_REPAIR, _LAY, _LIFT):
        return _input(stored.word, stored.uid)
    detail = json.loads(stored.detail or "")
    if stored.word == _LIFT:
        return Lift(detail["player"])
    if stored.word == _LAY:
        origin = Origin(Source.REPLAY, detail["reader"], stored.uid)
        card = Input(parse(detail["card"]), origin)
        return Lay(detail["player"], card, detail["at_once"])
    moves = tuple(_input(word, uid) for word, uid in detail["moves"])
    return Rewrite(detail["keep"], moves)


def _input(word: str, uid: str | None) -> Input:
    return Input(parse(word), Origin(Source.REPLAY, uid=uid))


def _sheet(score: RoundScore) -> Sheet:
    return {"scores": dict(score.scores), "entered": score.entered}
