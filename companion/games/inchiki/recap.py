"""The highlights of a game of Inchiki ha Nashi: each player's bluffs and calls."""

from collections.abc import Sequence

from companion.engine.view import Highlight
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.facts import Revealed
from companion.games.inchiki.rules import InchikiRound
from companion.games.inchiki.verdicts import Verdict, is_wrong
from companion.language.text import Name, Plural, Text, Words


def highlights(rounds: Sequence[InchikiRound], _closed: object) -> list[Highlight]:
    reveals = [reveal for played in rounds for reveal in played.reveals]
    players = dict.fromkeys(player for played in rounds for player in played.players)
    return [Highlight(Name(player), _record_of(player, reveals)) for player in players]


def _record_of(player: str, reveals: Sequence[Revealed]) -> Words:
    own = [reveal for reveal in reveals if reveal.player == player]
    bluffs = [reveal.verdict for reveal in own if is_cheat(reveal)]
    ants = bluffs.count(Verdict.ANT_SLIPPED)
    calls = [reveal for reveal in reveals if reveal.judge == player and reveal.call]
    return Text(
        "{bluffs} tried, {away} got away, {ants} smuggled, {right} of {calls} right.",
        bluffs=Plural("{count} bluff", "{count} bluffs", len(bluffs)),
        away=ants + bluffs.count(Verdict.BLUFF_SLIPPED),
        ants=Plural("{count} ant", "{count} ants", ants),
        right=sum(map(_was_called_right, calls)),
        calls=Plural("{count} call", "{count} calls", len(calls)),
    )


def is_cheat(reveal: Revealed) -> bool:
    return any(is_wrong(card, reveal.instruction) for card in reveal.cards)


def _was_called_right(reveal: Revealed) -> bool:
    return (reveal.call is InchikiCall.CHEAT) == is_cheat(reveal)
