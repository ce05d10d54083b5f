"""6 nimmt! on seat pads: all lay their cards face down, or each in turn."""

from companion.engine.inputs import Action, Card, Control, Row
from companion.engine.pad_rules import OnPad, PadRules, only_from
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS, ROW_COUNT
from companion.games.nimmt.dealing import AnyRound
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound

_AWAITS_A_TRICK = (facts.TapYourCard, facts.TapInAnyOrder)
_AWAITS_A_ROW = (facts.ChooseRowToTake, facts.ChooseBetweenRows, facts.ConfirmRow)


class NimmtPads(PadRules[AnyRound]):
    """People put the cards that they took on their mats, so those mean nothing."""

    lays_together = True

    def to_lay(self, state: AnyRound) -> tuple[str, ...]:
        if isinstance(state, PileCount):
            return ()
        if state.options.in_turn or not isinstance(state.prompt().ask, _AWAITS_A_TRICK):
            return ()
        have_played = {play.player for play in state.trick}
        if None in have_played:
            return ()  # a trick that was begun in any order is finished that way
        return tuple(player for player in state.people if player not in have_played)

    def lay_ahead(self, state: AnyRound, cards_waiting: int) -> tuple[str, ...]:
        if isinstance(state, PileCount) or state.options.in_turn:
            return ()
        has_rows = state.shuffling and cards_waiting >= ROW_COUNT
        is_held_up = has_rows or (state.options.careful and state.is_deciding)
        return state.people if is_held_up else ()

    def on_pad(
        self,
        state: AnyRound,
        just_ended: AnyRound | None,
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
    if player and _was_counted_too_early(state, player, card):
        return OnPad.COUNTS  # to be refused, and asked about
    if player is None or card in state.seen():
        return OnPad.IGNORED
    if state.options.in_turn:
        return only_from(state.prompt().player, player)
    return OnPad.FACE_DOWN


def _was_counted_too_early(state: NimmtRound, player: str, card: int) -> bool:
    """A player lays a card that counted as theirs some tricks ago, and is no take."""
    earlier = (play for trick in state.tricks[:-1] for play in trick)
    was_theirs = any((play.card, play.player) == (card, player) for play in earlier)
    may_be_taking = state.is_deciding or card in state.taken()[player]
    return state.options.careful and was_theirs and not may_be_taking


def _last_taken(ended: AnyRound | None, player: str | None) -> set[int]:
    """These reach the mat after the round is over, and are no start cards."""
    if not isinstance(ended, NimmtRound) or not ended.over:
        return set()
    last_trick = ended.tricks[-1]
    return {card for play in last_trick if play.player == player for card in play.taken}
