"""What a repair changes, for its preview."""

from typing import NamedTuple

from companion.engine.inputs import Card
from companion.engine.labels import mention
from companion.engine.match import Match
from companion.engine.move_history import MoveHistory
from companion.engine.taps import taps_of
from companion.language.text import Name, Text, Words, with_commas

#: More than a swap is a shift of many cards, which the scores tell better.
MOST_OWNERS_NAMED = 2


def changed_owners(old: MoveHistory, new: MoveHistory) -> list[Words]:
    """Since a swap often changes no score, and would seem to change nothing."""
    game, was = old.start.setup.game, _owners(old)
    changes: list[Words] = [
        Text(
            "{player} played {card}.", player=Name(now), card=mention(game, place.card)
        )
        for place, now in _owners(new).items()
        if was.get(place, now) != now
    ]
    return changes if len(changes) <= MOST_OWNERS_NAMED else []


def changed_scores(old: Match, new: Match) -> Words:
    was = old.totals
    changes = [
        Text(
            "{player} {old} -> {new}", player=Name(name), old=was.get(name, 0), new=now
        )
        for name, now in new.totals.items()
        if now != was.get(name, 0)
    ]
    if not changes:
        return Text("The scores stay the same.")
    return Text("Scores: {scores}", scores=with_commas(changes))


def real_moves(old: MoveHistory, new: MoveHistory) -> tuple[Words, ...]:
    """What to do with the cards on the table."""
    was, now = old.match.view(), new.match.view()
    moves = old.start.setup.game.moves_between(was.board, now.board)
    if was.round != now.round:
        moves.insert(0, Text("The table is now in round {round}.", round=now.round))
    if any(each.is_secret for each in old.waiting):
        moves.append(Text("Tap the cards that were waiting again."))
    return tuple(moves)


class _Place(NamedTuple):
    round: int
    turn: int
    card: Card


def _owners(history: MoveHistory) -> dict[_Place, str]:
    return {
        _Place(tap.round, tap.turn, tap.shown): tap.player
        for tap in taps_of(history)
        if isinstance(tap.shown, Card) and tap.player and not tap.answers
    }
