"""What a careful table asks about a play of Inchiki ha Nashi."""

from dataclasses import dataclass

from companion.engine.inputs import Input
from companion.engine.move_history import MoveHistory, Step
from companion.engine.prompts import Question
from companion.engine.repair import Ready, Repair
from companion.games.inchiki.calls import InchikiCall
from companion.games.inchiki.slips.hands import round_of
from companion.language.text import Name, Plural, Text
from companion.mending.inquiry import Mended, Sequel
from companion.mending.preview import preview
from companion.mending.slips import Doubt


@dataclass(frozen=True, eq=False)
class HoldsMore(Doubt):
    """Win was said with cards still in the hand, by the count. A second Win counts."""

    last: Step

    def holds(self, history: MoveHistory) -> bool:
        return bool(history.steps) and history.steps.last is self.last

    def question(self, history: MoveHistory) -> Question:
        turn = round_of(history).going_out
        player = Name(turn.player)
        ask = Plural(
            "{player} should hold {count} more card. Is the hand really empty?",
            "{player} should hold {count} more cards. Is the hand really empty?",
            turn.left_in_hand,
            player=player,
        )
        return Question(Text("{player}: last card?", player=player), ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        return Input(InchikiCall.WIN)


@dataclass(frozen=True, eq=False)
class WasDiscarded(Doubt):
    """A card was laid that everyone saw discarded. It counts all the same."""

    laid: Step

    def holds(self, history: MoveHistory) -> bool:
        """Until the next turn has begun."""
        played, then = round_of(history), self.laid.match
        if history.match.round_number != then.round_number:
            return False
        turns_since = played.turns_done - then.round.turns_done
        is_recent = turns_since == 0 or (
            turns_since == 1 and played.instruction is None
        )
        steps = history.steps_of_round(then.round_number)
        return is_recent and any(step is self.laid for step in steps)

    def is_put(self, history: MoveHistory) -> bool:
        return history.steps.last is self.laid or super().is_put(history)

    def question(self, history: MoveHistory) -> Question:
        ask = Text("Did a discarded card only brush the reader?")
        return Question(Text("A discarded card?"), ask)

    def if_so(self, history: MoveHistory) -> Sequel:
        draft, steps = Repair.of(history), len(history.before(self.laid).steps)
        index = next(at for at, tap in enumerate(draft.taps) if tap.step == steps)
        repair = draft.remove(index)
        outcome = repair.replay()
        if round_of(history).face_down and isinstance(outcome, Ready):
            return Mended(outcome.rewrite, moves=())  # no card was shown or moved yet
        return preview(repair)
