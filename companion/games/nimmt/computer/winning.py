"""What an outlook is worth to a player who wants to win the game."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.games.nimmt.computer.habits import Integers
from companion.games.nimmt.computer.look_ahead import Outlook
from companion.games.nimmt.computer.position import Position

#: The end is in sight when somebody is within so many bull heads of the limit.
IN_SIGHT = 25
#: A won game counts as so many bull heads saved, and a lost one as so many taken.
WIN = 20


@dataclass(frozen=True)
class Race:
    """The totals as they are shown, this round's takes included, and the finish."""

    totals: Mapping[str, int]
    #: A total over this ends the game. None if a number of rounds is played.
    limit: int | None
    is_last_round: bool = False

    @property
    def end_in_sight(self) -> bool:
        if self.limit is None:
            return self.is_last_round
        return max(self.totals.values()) + IN_SIGHT > self.limit


def merits(position: Position, outlook: Outlook, race: Race) -> Integers:
    """For each choice: the others' mean bull heads less its own, and the game won."""
    taken = outlook.taken.astype(np.int64)
    others = len(position.others)
    merit = taken[1:].sum(axis=0) - others * taken[0]
    if race.end_in_sight:
        so_far = [race.totals[name] for name in (position.player, *position.others)]
        merit += others * _standing(taken + np.array(so_far)[:, None, None], race)
    over_all_deals: Integers = merit.sum(axis=1)
    return over_all_deals


def _standing(totals: Integers, race: Race) -> Integers:
    """From -WIN for a lost game to WIN for a won one."""
    lead = totals[1:].min(axis=0) - totals[0]
    is_over = race.limit is None or totals.max(axis=0) > race.limit
    # With a round still to come, it takes a lead of 30 to be all but sure.
    hope = (lead * 2 // 3).clip(-WIN, WIN)
    standing: Integers = np.where(is_over, WIN * np.sign(lead), hope)
    return standing
