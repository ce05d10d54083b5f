"""Inchiki ha Nashi on seat pads: the player's cards, and the judge's call."""

from companion.engine.inputs import Action, Card
from companion.engine.pad_rules import OnPad, PadRules, only_from
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.rules import NUMBER_CARDS, InchikiRound


class InchikiPads(PadRules[InchikiRound]):
    """Nothing here may depend on which number card it is."""

    def on_pad(
        self,
        state: InchikiRound,
        just_ended: InchikiRound | None,
        player: str | None,
        action: Action,
    ) -> OnPad:
        board = state.board()
        match action:
            case Card(face) if face in NUMBER_CARDS:
                return only_from(board.player, player)
            case InchikiCall.CHEAT | InchikiCall.HONEST:
                return only_from(board.judge, player)
            case _:
                return OnPad.COUNTS
