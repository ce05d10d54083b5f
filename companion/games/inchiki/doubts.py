"""What a careful table asks before a move of Inchiki ha Nashi counts.

Neither question depends on what a face-down card shows.
"""

from companion.engine.inputs import Card, Input
from companion.games.inchiki import facts
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.rules import InchikiRound


def doubt(played: InchikiRound, move: Input) -> facts.Doubt | None:
    match move.action:
        case Card() if played.hands.has_discarded(move.origin.uid):
            return facts.LiesInTheDiscards()
        case InchikiCall.WIN if played.left_in_hand > 0:
            return facts.HoldsMore(played.player, played.left_in_hand)
        case _:
            return None
