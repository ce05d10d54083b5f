"""6 nimmt! on seat pads: all lay their cards face down, or each in turn."""

from companion.engine.inputs import Action, Card, Control, Row
from companion.engine.pad_rules import OnPad, PadRules, only_from
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound

_AWAITS_A_TRICK = (facts.TapYourCard, facts.TapInAnyOrder)
_AWAITS_A_ROW = (facts.ChooseRowToTake, facts.ChooseBetweenRows, facts.ConfirmRow)


class NimmtPads(PadRules):
    """People put the cards that they took on their mats, so those mean nothing."""

    lays_together = True

    def to_lay(self, state: NimmtRound | PileCount) -> tuple[str, ...]:
        if isinstance(state, PileCount):
            return ()
        if state.style.in_turn or not isinstance(state.prompt().ask, _AWAITS_A_TRICK):
            return ()
        have_played = {play.player for play in state.trick}
        if None in have_played:
            return ()  # a trick that was begun in any order is finished that way
        return tuple(player for player in state.players if player not in have_played)

    def on_pad(
        self,
        state: NimmtRound | PileCount,
        just_ended: NimmtRound | PileCount | None,
        player: str | None,
        action: Action,
    ) -> OnPad:
        prompt = state.prompt()
        card = CARDS.get(action.face) if isinstance(action, Card) else None
        if isinstance(state, PileCount):
            return _in_a_count(state, player) if card else OnPad.COUNTS
        if isinstance(prompt.ask, _AWAITS_A_ROW) and _picks_a_row(state, action, card):
            return only_from(prompt.player, player)
        if card is None:
            return OnPad.COUNTS
        if card in _last_taken(just_ended, player):
            return OnPad.IGNORED
        if isinstance(prompt.ask, (*_AWAITS_A_TRICK, *_AWAITS_A_ROW, facts.WhoseCard)):
            return _in_a_trick(state, player, card)
        if isinstance(prompt.ask, facts.TapStartCard) and card in state.seen():
            return OnPad.IGNORED
        return OnPad.COUNTS


def _picks_a_row(state: NimmtRound, action: Action, card: int | None) -> bool:
    is_in_a_row = any(card in row for row in state.rows)
    return is_in_a_row or isinstance(action, Row) or action is Control.CONFIRM


def _in_a_count(count: PileCount, player: str | None) -> OnPad:
    """Until the count has begun, the table may be playing on its mats, unwatched."""
    return OnPad.THAT_SEATS if count.begun and player else OnPad.IGNORED


def _in_a_trick(state: NimmtRound, player: str | None, card: int) -> OnPad:
    if player is None or card in state.seen():
        return OnPad.IGNORED
    if state.style.in_turn:
        return only_from(state.prompt().player, player)
    return OnPad.FACE_DOWN


def _last_taken(ended: NimmtRound | PileCount | None, player: str | None) -> set[int]:
    """These reach the mat after the round is over, and are no start cards."""
    if not isinstance(ended, NimmtRound) or not ended.over:
        return set()
    last_trick = ended.tricks[-1]
    return {card for play in last_trick if play.player == player for card in play.taken}
