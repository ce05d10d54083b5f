"""How the engine's values are spelt in the database. No other module here knows."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.engine.chain import Chain
from companion.engine.computer_hands import ComputerMove, Deal, TapHandAgain
from companion.engine.entries import Batch, Rewrite
from companion.engine.entries import Entry as Entry
from companion.engine.inputs import Input, Origin, Source
from companion.engine.levels import Level
from companion.engine.mats import Lay, Lift, TurnUp
from companion.engine.move_history import Waiting
from companion.engine.notation import parse, spell
from companion.engine.setup import Setup
from companion.engine.timeline import Timeline
from companion.engine.view import RoundScore
from companion.games.setup import make_setup

#: A round's `scores`, and whether they were `entered`.
Sheet = dict[str, Any]

_REPAIR, _LAY, _LIFT, _TURN_UP = "repair", "lay", "lift", "turnup"
_BATCH = "batch"
_DEAL, _COMPUTER, _TAP_AGAIN = "deal", "computer", "tapagain"
_WITH_DETAIL = (_REPAIR, _BATCH, _LAY, _LIFT, _DEAL, _COMPUTER, _TAP_AGAIN)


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
    ended_early: bool = False
    #: Name to level.
    computers: dict[str, str] = field(default_factory=dict)


def spell_entry(entry: Entry) -> StoredInput:
    match entry:
        case Rewrite(keep):
            detail = json.dumps({"keep": keep, **_spell_moves(entry)})
            return StoredInput(_REPAIR, detail=detail)
        case Batch():
            return StoredInput(_BATCH, detail=json.dumps(_spell_moves(entry)))
        case Lay(player, Input(card, origin), at_once):
            laid = {"player": player, "card": spell(card), "reader": origin.reader}
            return StoredInput(
                _LAY, origin.uid, json.dumps(laid | {"at_once": at_once})
            )
        case Lift(player):
            return StoredInput(_LIFT, detail=json.dumps({"player": player}))
        case TurnUp():
            return StoredInput(_TURN_UP)
        case Deal(Input(card, origin)):
            return StoredInput(_DEAL, origin.uid, json.dumps({"card": spell(card)}))
        case ComputerMove(player, actions):
            move = {"player": player, "words": list(map(spell, actions))}
            return StoredInput(_COMPUTER, detail=json.dumps(move))
        case TapHandAgain(player):
            return StoredInput(_TAP_AGAIN, detail=json.dumps({"player": player}))
        case Input(action, origin):
            return StoredInput(spell(action), origin.uid)


def apply_stored(timeline: Timeline, stored: StoredInput) -> Timeline:
    """Raises `Refused` if the rules do not take it."""
    return timeline.apply(_read_entry(stored))


def standing_entries(timeline: Timeline) -> list[Entry]:
    """The shortest run of entries that leads to the same match."""
    history = timeline.history
    waiting = [Batch(waiting=history.waiting)] if history.waiting else []
    return [*(step.move for step in history.steps), *waiting, *history.mats.laid]


def play_of(timeline: Timeline) -> tuple[object, ...]:
    """What a record keeps of a game: two that agree in this are the same game."""
    setup = timeline.match.setup
    words = [spell(step.move.action) for step in timeline.history.public().steps]
    return (setup.game.name, setup.players, dict(setup.options), words)


def spell_setup(setup: Setup) -> str:
    stored: dict[str, object] = {
        "game": setup.game.name,
        "players": setup.players,
        "options": dict(setup.options),
    }
    if setup.computers:
        stored["computers"] = _spell_levels(setup.computers)
    if setup.seed is not None:
        stored["seed"] = setup.seed
    return json.dumps(stored)


def read_setup(text: str) -> Setup:
    """Raises `Refused` for a game or an option that this version does not know."""
    stored = json.loads(text)
    computers = {
        name: Level(word) for name, word in stored.get("computers", {}).items()
    }
    return make_setup(
        stored["game"],
        stored["players"],
        stored["options"],
        computers,
        stored.get("seed"),
    )


def standing_of(timeline: Timeline) -> PublicScores:
    """Called at every tap, so it must cost the same in any round."""
    match = timeline.match
    return PublicScores(
        game=match.setup.game.name,
        finished=match.finished,
        scores=match.totals,
        winners=list(match.winners),
        ended_early=match.ended_early,
        seated=list(match.seated),
        computers=_spell_levels(match.computers),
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
    if stored.word not in _WITH_DETAIL:
        return _input(stored.word, stored.uid)
    detail = json.loads(stored.detail or "")
    if stored.word == _LIFT:
        return Lift(detail["player"])
    if stored.word == _DEAL:
        return Deal(_input(detail["card"], stored.uid))
    if stored.word == _COMPUTER:
        return ComputerMove(detail["player"], tuple(map(parse, detail["words"])))
    if stored.word == _TAP_AGAIN:
        return TapHandAgain(detail["player"])
    if stored.word == _LAY:
        card = _input(detail["card"], stored.uid, detail["reader"])
        return Lay(detail["player"], card, detail["at_once"])
    moves = tuple(_input(word, uid) for word, uid in detail["moves"])
    waiting = tuple(
        Waiting(_input(word, uid, reader), is_secret)
        for word, uid, reader, is_secret in detail.get("waiting", ())
    )
    if stored.word == _BATCH:
        return Batch(moves, waiting)
    return Rewrite(detail["keep"], moves, waiting)


def _spell_moves(entry: Batch | Rewrite) -> dict[str, object]:
    waiting = [
        (*spell_entry(each.move)[:2], each.move.origin.reader, each.is_secret)
        for each in entry.waiting
    ]
    moves = [(spell(move.action), move.origin.uid) for move in entry.moves]
    return {"moves": moves, "waiting": waiting}


def _input(word: str, uid: str | None, reader: str | None = None) -> Input:
    return Input(parse(word), Origin(Source.REPLAY, reader, uid))


def _spell_levels(computers: Mapping[str, Level]) -> dict[str, str]:
    return {name: level.value for name, level in computers.items()}


def _sheet(score: RoundScore) -> Sheet:
    return {"scores": dict(score.scores), "entered": score.entered}
