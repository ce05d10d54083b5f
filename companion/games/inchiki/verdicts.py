"""The eight verdicts and what follows from each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.games.inchiki.board import ANT, is_wrong


@dataclass(frozen=True)
class Verdict:
    name: str
    headline: str
    cards_leave: bool
    who_draws: Literal["player", "judge"] = "player"
    draws: int = 0


HONEST = Verdict("honest", "Honest!", cards_leave=True)
WRONGLY_ACCUSED = Verdict(
    "wrongly_accused", "Wrongly accused!", cards_leave=True, who_draws="judge", draws=2
)
CAUGHT = Verdict("caught", "Caught!", cards_leave=False, draws=2)
ANT_SLIPPED = Verdict(
    "ant_slipped", "An ant got in!", cards_leave=True, who_draws="judge", draws=2
)
BLUFF_SLIPPED = Verdict("bluff_slipped", "Bluffed!", cards_leave=True)
FOUL = Verdict("foul", "Foul!", cards_leave=False, draws=2)
WIN = Verdict("win", "Out!", cards_leave=True)
FALSE_WIN = Verdict("false_win", "No way out!", cards_leave=False, draws=1)


def judge(cards: Sequence[str], instruction: int, call: str | None) -> Verdict:
    """`call` is None for a play that would empty the hand."""
    wrong = [card for card in cards if is_wrong(card, instruction)]
    if call is None:
        return FALSE_WIN if wrong else WIN
    if len(wrong) > 1:
        return FOUL
    if call == "cheat":
        return CAUGHT if wrong else WRONGLY_ACCUSED
    if not wrong:
        return HONEST
    return ANT_SLIPPED if wrong == [ANT] else BLUFF_SLIPPED
