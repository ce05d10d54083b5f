"""What a round gives the review: its plays, judged, or the reason why it cannot."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.games.nimmt.computer.position import Trick
from companion.games.nimmt.dealing import AnyRound
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.review.hindsight import KnownRound
from companion.games.nimmt.review.judging import JudgedPlay, judge_round
from companion.games.nimmt.rules import NimmtRound
from companion.games.reviews import ClosedRound
from companion.language.text import Name, Text, Words, all_of

#: A game is reviewed again after each round, and its earlier rounds have not changed.
_judged = lru_cache(maxsize=128)(judge_round)


@dataclass(frozen=True)
class RoundFindings:
    number: int
    players: tuple[str, ...]
    plays: tuple[JudgedPlay, ...] = ()
    left_out_because: Words | None = None


def study(closed: ClosedRound[AnyRound]) -> RoundFindings:
    played = closed.played
    watched = played.watched if isinstance(played, PileCount) else played
    tricks = tuple(_with_last_owner(trick, watched.order) for trick in watched.tricks)
    if reason := _why_unknown(watched, tricks, closed.scores):
        return RoundFindings(closed.number, watched.players, left_out_because=reason)
    known = KnownRound(
        players=watched.players,
        tricks=tricks,
        last_rows=watched.rows,
        in_turn=watched.options.in_turn,
        both_ends=watched.options.both_ends,
        highest_card=watched.highest_card,
    )
    return RoundFindings(closed.number, watched.players, _judged(known))


def _with_last_owner(trick: Trick, players: tuple[str, ...]) -> Trick:
    """Where every other card of a trick was named, the last needs no name."""
    unnamed = set(players) - {play.player for play in trick}
    if len(unnamed) != 1:
        return trick
    [owner] = unnamed
    return tuple(replace(play, player=play.player or owner) for play in trick)


def _why_unknown(
    watched: NimmtRound, tricks: tuple[Trick, ...], scores: dict[str, int]
) -> Words | None:
    if not tricks:
        return Text("Its tricks were not tapped.")
    if not watched.over:
        return Text("Not all ten tricks were tapped.")
    if left := [Name(name) for name in watched.players if name not in watched.order]:
        return Text(
            "Nobody saw the rest of the hand of {players}.", players=all_of(left)
        )
    if not all(play.player for trick in tricks for play in trick):
        return Text("The cards were tapped in any order, so their owners are unknown.")
    if scores != watched.scores():
        return Text("Its scores were corrected, and no longer match its tricks.")
    return None
