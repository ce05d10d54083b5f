"""Every rate that is assumed. Nobody has measured them at a real table."""

from dataclasses import dataclass, replace
from enum import Enum
from math import log
from random import Random


class Lapse(Enum):
    """Something that people do, although the guide says otherwise."""

    def __init__(self, chance: float, per: str) -> None:
        self.chance, self.per = chance, per


class Slip(Lapse):
    """An accident. One that is noticed and put right at once is not counted."""

    UNREAD = 0.01, "tap"
    OUT_OF_ORDER = 0.02, "trick on one reader"
    BRUSHED = 0.02, "trick or turn"
    OVERHEARD = 0.01, "card on a pad"
    WRONG_ROW = 0.01, "trick"
    SLID = 0.05, "row that is chosen"
    SHUFFLED_OVER_THE_READER = 0.15, "deal after the first"
    DEALT_FIVE = 0.05, "deal of Inchiki"
    NOT_DRAWN = 0.03, "draw"
    FUMBLED = 0.03, "tap in a repair"


class Habit(Lapse):
    """What they would do with no companion on the table."""

    NO_ROW_CARD = 0.15, "row that is chosen"
    NO_CONFIRM = 0.3, "Confirm between two rounds"
    DEALT_ONTO_PADS = 0.25, "deal on pads"
    CALL_ON_THE_LAST_CARD = 0.4, "last play of a hand"
    ONLY_MY_PILE = 0.5, "recount"
    NO_RESHUFFLE = 0.5, "empty draw pile"


#: How often somebody compares the screen with the table, when nothing has sounded.
GLANCES = 0.15
#: How often a player compares their own pile or hand with a round's score, unasked.
CHECKS_OWN_SCORE = 0.4
#: How often they take up the screen's advice to look for the slip behind the piles.
SEEKS_THE_SLIP = 0.5
#: They remember this many tricks or turns, with the one under way.
MEMORY = 3
#: Seconds. Each but the first is the median of a log-normal pause with this spread.
MENDING_TAP, INTERRUPTION, DEALING, SPREAD = 2.0, 20.0, 60.0, 0.7


@dataclass(frozen=True)
class Manner:
    """How one kind of table behaves."""

    #: Median seconds before a tap, for each seat, and before a trick or turn.
    reach: tuple[float, ...]
    thought: float
    #: The share of the taps before which somebody tells a story.
    interrupted: float
    #: The shares of the noises that nobody heeds, and of the answers that are wrong.
    overlooks: float
    errs: float
    #: Factors on the chances of `Slip` and `Habit`.
    slips: float = 1.0
    habits: float = 1.0

    def lapses(self, lapse: Lapse, luck: Random) -> bool:
        factor = self.habits if isinstance(lapse, Habit) else self.slips
        return luck.random() < lapse.chance * factor

    def before_tap(self, seat: int, luck: Random) -> float:
        is_interrupted = luck.random() < self.interrupted
        return pause(INTERRUPTION if is_interrupted else self.reach[seat], luck)


def pause(median: float, luck: Random) -> float:
    return luck.lognormvariate(log(median), SPREAD)


SLIPPING = {
    "with a child": Manner((2, 2, 7, 2), 20, 0.02, overlooks=0.25, errs=0.1, slips=1.3),
    "talkative": Manner((2, 2, 2, 2), 25, 0.07, overlooks=0.35, errs=0.05),
    "fast": Manner((0.9, 0.9, 0.9, 0.9), 6, 0.005, overlooks=0.2, errs=0.05),
}
HABITS_ONLY, NO_SLIPS = "habits only", "no slips"
KINDS = (*SLIPPING, HABITS_ONLY, NO_SLIPS)


def manner_of(kind: str, seed: int) -> Manner:
    """The tables that make no slip take the pace of each of the others in turn."""
    if kind in SLIPPING:
        return SLIPPING[kind]
    paced = list(SLIPPING.values())[seed % len(SLIPPING)]
    return replace(paced, slips=0, errs=0, habits=float(kind == HABITS_ONLY))
