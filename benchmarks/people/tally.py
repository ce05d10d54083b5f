"""What is counted."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """Of any number of games. An input is a control card or a name card."""

    games: int = 0
    rounds: int = 0
    #: With a wrong score when the game ends, whether or not it was rescued.
    wrong: int = 0
    #: Rounds that were scored by counting piles or all hands, and the taps for that.
    rescued: int = 0
    rescued_yet_wrong: int = 0
    rescue_taps: int = 0
    #: Rounds that the people could not bring to an end. Each is also wrong.
    stuck: int = 0
    #: One number for each repair: its inputs, and those with its playing cards.
    repair_inputs: list[int] = field(default_factory=list)
    repair_taps: list[int] = field(default_factory=list)
    #: Confirm after a deal, and Win and Confirm at a win.
    routine_inputs: int = 0
    #: Asked although the screen agreed with the table, and nobody had slipped since.
    needless_questions: int = 0
    #: Repairs that Check or Piles offered, and that were taken.
    offers: int = 0
    contradicting_offers: int = 0
    lapses: Counter[str] = field(default_factory=Counter)

    @property
    def extra_taps(self) -> int:
        return sum(self.repair_taps) + self.rescue_taps

    def __add__(self, other: "Tally") -> "Tally":
        sums = {name: own + vars(other)[name] for name, own in vars(self).items()}
        return Tally(**sums)
