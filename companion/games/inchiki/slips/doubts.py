"""What a careful table asks about a play of Inchiki ha Nashi."""

from dataclasses import dataclass

from companion.engine.inputs import Control, Input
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
class AboutATap(Doubt):
    """A doubt about a tap that has counted. It lasts until the next turn has begun."""

    step: Step

    def holds(self, history: MoveHistory) -> bool:
        played, then = round_of(history), self.step.match
        if history.match.round_number != then.round_number:
            return False
        turns_since = played.turns_done - then.round.turns_done
        is_recent = turns_since == 0 or (
            turns_since == 1 and played.instruction is None
        )
        steps = history.steps_of_round(then.round_number)
        return is_recent and any(step is self.step for step in steps)

    def is_put(self, history: MoveHistory) -> bool:
        return history.steps.last is self.step or super().is_put(history)

    def if_so(self, history: MoveHistory) -> Sequel:
        repair = self.mended(history)
        outcome = repair.replay()
        is_in_that_turn = (
            round_of(history).turns_done == self.step.match.round.turns_done
        )
        if is_in_that_turn and isinstance(outcome, Ready):
            return Mended(outcome.rewrite, moves=())  # nothing has come of it yet
        return preview(repair)

    def mended(self, history: MoveHistory) -> Repair:
        draft, steps = Repair.of(history), len(history.before(self.step).steps)
        index = next(at for at, tap in enumerate(draft.taps) if tap.step == steps)
        return self.edit(draft, index)

    def edit(self, draft: Repair, index: int) -> Repair:
        raise NotImplementedError


class WasDiscarded(AboutATap):
    """A card was laid that everyone saw discarded."""

    def question(self, history: MoveHistory) -> Question:
        ask = Text("Did a discarded card only brush the reader?")
        return Question(Text("A discarded card?"), ask)

    def edit(self, draft: Repair, index: int) -> Repair:
        return draft.remove(index)

    def answered_by_a_pass(self, history: MoveHistory) -> Mended | None:
        """Whoever passes has laid nothing, so a lone card that is down did brush."""
        outcome = self.mended(history).append(Control.PASS).replay()
        return Mended(outcome.rewrite, moves=()) if isinstance(outcome, Ready) else None


class PassWasMissed(AboutATap):
    """A second instruction card has replaced the first. It may be the next player's."""

    def question(self, history: MoveHistory) -> Question:
        player = Name(self.step.match.prompt().player or "")
        return Question(
            Text("{player}: passed?", player=player),
            Text("Did {player} pass before this instruction card?", player=player),
        )

    def edit(self, draft: Repair, index: int) -> Repair:
        return draft.insert(index, Control.PASS)
