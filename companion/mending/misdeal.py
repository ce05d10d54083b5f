"""A computer's hand that is not as it was counted. The cure is to tap it again."""

from dataclasses import dataclass
from functools import partial

from companion.engine.computer_facts import InComputersHand
from companion.engine.computer_hands import TapHandAgain
from companion.engine.move_history import MoveHistory
from companion.engine.prompts import Question
from companion.language.text import Name, Text, sentences
from companion.mending.inquiry import Reply, Sequel
from companion.mending.slips import Doubt


@dataclass(frozen=True)
class Misdeal(Doubt):
    """A card was tapped that is counted in that computer's hand."""

    player: str
    #: The game as it stood then.
    history: MoveHistory

    def holds(self, history: MoveHistory) -> bool:
        return history.steps is self.history.steps and (
            history.hands.of(history.match, self.player).held
            == self.history.hands.of(history.match, self.player).held
        )

    def is_put(self, history: MoveHistory) -> bool:
        return True

    def question(self, history: MoveHistory) -> Question:
        ask = Text("Tap {player}'s hand again?", player=Name(self.player))
        return Question(ask, sentences(InComputersHand(self.player), ask))

    def if_so(self, history: MoveHistory) -> Sequel:
        return TapHandAgain(self.player)


def tapping_hands_again(history: MoveHistory) -> list[Reply]:
    return [
        Reply(
            Text("Tap {player}'s hand again", player=Name(player)),
            partial(TapHandAgain, player),
        )
        for player in history.hands.holders(history.match)
    ]
