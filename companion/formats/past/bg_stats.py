"""An export of the app BG Stats, or a file of its plays. Each play is judged alone."""

import json
import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from companion.engine.errors import BadInput, Explained, Refused
from companion.engine.game import Game
from companion.formats.past.haul import OTHER_GAMES, Haul
from companion.formats.past.totals import read_score, true_totals
from companion.games.registry import GAMES, find_game
from companion.games.setup import check_players
from companion.language.text import Text
from companion.storage.past_games import PastGame

_IGNORED = Text("plays that BG Stats ignores")
_TEAMS = Text("plays in teams")
_NO_SCORES = Text("plays with a missing score")
_NAMELESS = Text("plays with an anonymous player")
_NO_WINNER = Text("plays whose winner does not follow from the scores")
_MISFIT = Text("plays whose players or scores do not fit the game")
#: The app keeps a sum as it was typed, such as 12+7-3.
_BEFORE_A_SIGN = re.compile(r"(?<=[0-9])\s*(?=[+-])")
_MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError, OverflowError)

_Json = Mapping[str, Any]


class _PassedOver(Explained):
    pass


def read_bg_stats(text: str) -> Haul:
    try:
        return _read_plays(json.loads(text, strict=False))
    except json.JSONDecodeError as error:
        raise BadInput(
            f"line {error.lineno}: this JSON is broken or cut off ({error.msg}). "
            "Export it from BG Stats again."
        ) from None
    except (*_MISSHAPEN, RecursionError) as error:
        raise BadInput(
            f"This is not an export of BG Stats ({type(error).__name__}: "
            f"{str(error)[:60]}). In that app, export all data as JSON."
        ) from None


def _read_plays(export: _Json) -> Haul:
    games = {each["id"]: _our_game(each) for each in export["games"]}
    players = {each["id"]: each for each in export["players"]}
    haul = Haul()
    for play in export["plays"]:
        try:
            haul.add(_past_game(play, games[play["gameRefId"]], players))
        except _PassedOver as reason:
            haul.pass_over(reason.words, str(play.get("playDate"))[:10])
    haul.sort_by_date()
    return haul


def _our_game(listed: _Json) -> Game | None:
    for game in GAMES.values():
        if game.bgg_id and game.bgg_id == listed.get("bggId"):
            return game
    try:
        return find_game(listed.get("name") or "")
    except Refused:
        return None


def _past_game(
    play: _Json, game: Game | None, players: Mapping[Any, _Json]
) -> PastGame:
    if game is None:
        raise _PassedOver(OTHER_GAMES)
    if play.get("ignored"):
        raise _PassedOver(_IGNORED)
    if play.get("usesTeams"):
        raise _PassedOver(_TEAMS)
    seats = play.get("playerScores") or []
    people = [players[seat["playerRefId"]] for seat in seats]
    written = [_score(seat.get("score")) for seat in seats]
    if not any(written) and not all(seat.get("winner") for seat in seats):
        raise _PassedOver(_NO_SCORES)  # only the winner was marked
    try:
        names = check_players(game, map(_name, seats, people))
        scores = dict(zip(names, written, strict=True))
        winners = [
            score
            for score, seat in zip(written, seats, strict=True)
            if seat.get("winner")
        ]
        totals = true_totals(game, scores, _counted_down_from(game, written, winners))
    except Refused:
        raise _PassedOver(_MISFIT) from None
    computers = {
        name: "unknown"
        for name, player in zip(names, people, strict=True)
        if json.loads(player.get("metaData") or "{}").get("isNpc")
    }
    started = datetime.fromisoformat(play["playDate"]).timestamp()
    return PastGame(game.name, totals, names, started, computers=computers)


def _name(seat: _Json, player: _Json) -> str:
    name = seat.get("anonymousName") if player.get("isAnonymous") else player["name"]
    if not name:
        raise _PassedOver(_NAMELESS)
    return str(name)


def _score(written: object) -> int:
    total = 0
    for term in _BEFORE_A_SIGN.split(str(written)):
        number = read_score(term.replace(" ", ""))
        if number is None:
            raise _PassedOver(_NO_SCORES)
        total += number
    return total


def _counted_down_from(game: Game, scores: list[int], winners: list[int]) -> int | None:
    """The app's setting for the game says nothing of how one evening was counted."""
    best = max(scores) if game.highest_wins else min(scores)
    if set(winners) == {best}:
        return None
    limits = [option.default for option in game.options if option.name == "limit"]
    if set(winners) == {max(scores)} and limits and limits[0]:
        return int(limits[0])
    raise _PassedOver(_NO_WINNER)
