from dataclasses import dataclass

from companion.engine.inputs import Control, Input
from companion.engine.prompts import Question
from companion.language.text import Text
from companion.mending.slips import Doubt, Slips


@dataclass(frozen=True)
class SameCard(Doubt):
    steps: int

    def holds(self, history):
        return len(history.steps) == self.steps

    def question(self, history):
        return Question(Text("Twice?"), Text("Was one card read twice?"))

    def if_so(self, history):
        return Input(Control.UNDO)


class HighCardSlips(Slips):
    def doubt_after(self, before, after, tapping):
        if before.steps and before.steps.last.move.action == tapping.move.action:
            return SameCard(len(after.steps))
        return None


SLIPS = HighCardSlips()
