"""A computer's seat in Inchiki: when it is due, and what it is shown of the round."""

from dataclasses import replace

from companion.engine.computer_rules import ComputerRules, HandCount, Knowledge, Mind
from companion.engine.events import Event
from companion.engine.inputs import Action, Card, Control
from companion.engine.levels import Level
from companion.games.inchiki import facts
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.rules import NUMBER_CARDS, InchikiRound
from companion.games.inchiki.verdicts import Verdict
from companion.language.text import Text, Words

AS_PLAYER = {
    Verdict.CAUGHT: Text("Oops. You saw that?"),
    Verdict.ANT_SLIPPED: Text("Enjoy the ant!"),
    Verdict.WRONGLY_ACCUSED: Text("Me? Never!"),
}
AS_JUDGE = {
    Verdict.CAUGHT: Text("I knew it!"),
    Verdict.ANT_SLIPPED: Text("An ant! And I trusted you."),
    Verdict.WRONGLY_ACCUSED: Text("Sorry. My mistake."),
}


class InchikiSeat(ComputerRules[InchikiRound]):
    """People turn over its instruction card, and say when their play is complete."""

    def seat(self, state: InchikiRound, computers: frozenset[str]) -> InchikiRound:
        return replace(state, computers=computers)

    def count(self, state: InchikiRound, player: str) -> HandCount | None:
        if state.winner is not None:
            return None
        gone = [
            face
            for turn in state.turns
            if turn.player == player and not turn.cards_went_back
            for face in turn.cards
        ]
        down = [card.face for card in state.laid if player == state.player]
        held = state.board().hands[player] - len(down)
        return HandCount(held, tuple(map(Card, (*gone, *down))), len(down))

    def can_hold(self, state: InchikiRound, card: Card) -> bool:
        return card.face in NUMBER_CARDS

    def due(self, state: InchikiRound) -> tuple[str, ...]:
        if state.awaits_a_computers_call:
            return (state.judge,)
        is_its_turn = state.player in state.computers and state.instruction is not None
        return (state.player,) if is_its_turn and not state.laid else ()

    def whose(self, state: InchikiRound, action: Action) -> str | None:
        match action:
            case _ if state.winner is not None:
                return None
            case InchikiCall.CHEAT | InchikiCall.HONEST if state.laid:
                return state.judge
            case InchikiCall.WIN:
                return state.going_out.player
            case Card(face) if face in NUMBER_CARDS and state.instruction is not None:
                return state.player
            case Control.PASS if state.instruction is not None:
                return state.player
            case _:
                return None

    def is_before_the_deal(self, state: InchikiRound, card: Card) -> bool:
        return state.winner is not None

    def mind(self, state: InchikiRound, knowledge: Knowledge) -> Mind:
        from companion.games.inchiki.computer import levels
        from companion.games.inchiki.computer.position import InchikiPosition

        assert state.instruction is not None
        enrolled = knowledge.enrolled
        position = InchikiPosition(
            hand=tuple(sorted(card.face for card in knowledge.hand)),
            player=state.player,
            judge=state.judge,
            instruction=state.instruction,
            held=state.board().hands,
            face_down=state.face_down,
            this_round=tuple(state.turns),
            earlier_rounds=state.earlier_turns,
            discards=tuple(card.face for card in state.hands.discards),
            enrolled={
                face: enrolled[face] for face in NUMBER_CARDS if enrolled.get(face)
            },
        )
        declares_a_win = state.careful

        def call(level: Level, seed: int) -> tuple[Action, ...]:
            is_accused = levels.accuses(position, level, seed)
            return (InchikiCall.CHEAT if is_accused else InchikiCall.HONEST,)

        def play(level: Level, seed: int) -> tuple[Action, ...]:
            cards = tuple(map(Card, levels.play(position, level, seed)))
            if declares_a_win and len(cards) == len(position.hand):
                return (*cards, InchikiCall.WIN)
            return cards or (Control.PASS,)

        return call if position.face_down else play

    def remark(self, event: Event, player: str) -> Words | None:
        if not isinstance(event, facts.Revealed):
            return None
        if event.player == player:
            return AS_PLAYER.get(event.verdict)
        return AS_JUDGE.get(event.verdict) if event.judge == player else None
