"""The eight verdicts and what follows from each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from companion.games.inchiki.calls import InchikiCall

ANT = "ant"


class Verdict(Enum):
    """How a play came out, once its cards are shown."""

    HONEST = "honest"
    WRONGLY_ACCUSED = "wrongly_accused"
    CAUGHT = "caught"
    ANT_SLIPPED = "ant_slipped"
    BLUFF_SLIPPED = "bluff_slipped"
    FOUL = "foul"
    WIN = "win"
    FALSE_WIN = "false_win"


@dataclass(frozen=True)
class Penalty:
    cards_go_back: bool = False
    player_draws: int = 0
    judge_draws: int = 0


PENALTIES = {
    Verdict.HONEST: Penalty(),
    Verdict.WRONGLY_ACCUSED: Penalty(judge_draws=2),
    Verdict.CAUGHT: Penalty(cards_go_back=True, player_draws=2),
    Verdict.ANT_SLIPPED: Penalty(judge_draws=2),
    Verdict.BLUFF_SLIPPED: Penalty(),
    Verdict.FOUL: Penalty(cards_go_back=True, player_draws=2),
    Verdict.WIN: Penalty(),
    Verdict.FALSE_WIN: Penalty(cards_go_back=True, player_draws=1),
}


def is_wrong(card: str, instruction: int) -> bool:
    return card != str(instruction)


def judge(cards: Sequence[str], instruction: int, call: InchikiCall | None) -> Verdict:
    """`call` is None for a play that would empty the hand."""
    wrong = [card for card in cards if is_wrong(card, instruction)]
    if call is None:
        return Verdict.FALSE_WIN if wrong else Verdict.WIN
    if len(wrong) > 1:
        return Verdict.FOUL
    if call is InchikiCall.CHEAT:
        return Verdict.CAUGHT if wrong else Verdict.WRONGLY_ACCUSED
    if not wrong:
        return Verdict.HONEST
    return Verdict.ANT_SLIPPED if wrong == [ANT] else Verdict.BLUFF_SLIPPED
