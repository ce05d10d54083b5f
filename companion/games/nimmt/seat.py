"""A computer's seat in 6 nimmt!: when it is due, and what it is shown of the round."""

from dataclasses import replace

from companion.engine.computer_facts import NeedsEveryTap
from companion.engine.computer_rules import ComputerRules, HandCount, Knowledge, Mind
from companion.engine.errors import Refused
from companion.engine.events import Event
from companion.engine.inputs import Action, Card, Control, Player, Row
from companion.engine.levels import Level
from companion.games.nimmt import facts
from companion.games.nimmt.board import CARDS, TRICKS
from companion.games.nimmt.dealing import AnyRound
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound
from companion.language.text import Text, Words

HEAVY_TAKE = 10
AFTER_A_HEAVY_TAKE = (
    Text("Ouch!"),
    Text("Moo. That was not the plan."),
    Text("I like cows anyway."),
    Text("I shall need a bigger barn."),
)


class NimmtSeat(ComputerRules[AnyRound]):
    """With `together`, a computer chooses first, and its card is turned up last."""

    cards_differ = True

    def seat(self, state: AnyRound, computers: frozenset[str]) -> AnyRound:
        if isinstance(state, PileCount):
            raise Refused(NeedsEveryTap())
        order = state.order
        if not state.options.in_turn:
            order = tuple(sorted(order, key=lambda player: player in computers))
        return replace(state, computers=computers, order=order)

    def count(self, state: AnyRound, player: str) -> HandCount | None:
        if isinstance(state, PileCount):
            return None
        if state.shuffling:
            return HandCount(held=0)
        played = [Card(str(p.card)) for p in state.plays() if p.player == player]
        return HandCount(TRICKS - len(played), tuple(played))

    def can_hold(self, state: AnyRound, card: Card) -> bool:
        if isinstance(state, PileCount) or card.face not in CARDS:
            return False
        number = CARDS[card.face]
        return number <= state.highest_card and number not in state.seen()

    def due(self, state: AnyRound) -> tuple[str, ...]:
        if isinstance(state, PileCount):
            return ()
        if self.lays_face_down(state):
            have_played = {play.player for play in state.trick}
            owing = state.computers - have_played
            return tuple(player for player in state.order if player in owing)
        awaited = state.prompt().player
        return (awaited,) if awaited and awaited in state.computers else ()

    def whose(self, state: AnyRound, action: Action) -> str | None:
        if isinstance(state, PileCount):
            return None
        if isinstance(action, Player):
            return action.name
        chooses_a_row = isinstance(action, Row) or action is Control.CONFIRM
        return state.prompt().player if state.is_deciding and chooses_a_row else None

    def is_before_the_deal(self, state: AnyRound, card: Card) -> bool:
        if isinstance(state, PileCount) or not state.makes_wait(card):
            return False
        is_last_trick = state.turns_done == TRICKS - 1
        all_are_played = is_last_trick and len(state.trick) == len(state.order)
        points_at_a_row = any(CARDS.get(card.face) in row for row in state.rows)
        return state.shuffling or (all_are_played and not points_at_a_row)

    def lays_face_down(self, state: AnyRound) -> bool:
        if isinstance(state, PileCount):
            return False
        return state.takes_a_trick_card and not state.options.in_turn

    def turns_up(self, state: AnyRound) -> str | None:
        if isinstance(state, PileCount) or not state.takes_a_trick_card:
            return None
        awaited = state.prompt().player
        return awaited if awaited in state.computers else None

    def mind(self, state: AnyRound, knowledge: Knowledge) -> Mind:
        from companion.games.nimmt.computer.position import Position

        assert isinstance(state, NimmtRound)
        position = Position(
            players=tuple(name for name in state.players if name in state.order),
            player=knowledge.player,
            hand=tuple(sorted(CARDS[card.face] for card in knowledge.hand)),
            rows=state.rows,
            tricks=state.tricks,
            # A card that a person has tapped early was laid face down with its own.
            trick=() if self.lays_face_down(state) else state.trick,
            in_turn=state.options.in_turn,
            both_ends=state.options.both_ends,
            highest_card=state.highest_card,
        )

        def decide(level: Level, seed: int) -> tuple[Action, ...]:
            from companion.games.nimmt.computer.levels import choose
            from companion.games.nimmt.computer.winning import Race

            race = Race(knowledge.totals, knowledge.limit, knowledge.is_last_round)
            choice = choose(position, race, level, seed)
            return (Row(choice),) if position.unplaced else (Card(str(choice)),)

        return decide

    def remark(self, event: Event, player: str) -> Words | None:
        if not isinstance(event, facts.RowTaken) or event.player != player:
            return None
        if event.heads >= HEAVY_TAKE:
            return AFTER_A_HEAVY_TAKE[event.card % len(AFTER_A_HEAVY_TAKE)]
        return None
