"""What a repair changes, for its preview."""

from companion.engine.match import Match
from companion.language.text import Name, Text, Words, with_commas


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


def real_moves(old: Match, new: Match) -> tuple[Words, ...]:
    """What to do with the cards on the table."""
    was, now = old.view(), new.view()
    moves = old.setup.game.moves_between(was.board, now.board)
    moves = moves or [Text("No card has to be moved.")]
    if was.round != now.round:
        moves.insert(0, Text("The table is now in round {round}.", round=now.round))
    return tuple(moves)
