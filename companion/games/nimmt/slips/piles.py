"""The slip, if there is one, that explains why the piles differ from the tricks."""

from dataclasses import replace

from companion.engine.inputs import Card
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Repair
from companion.games.nimmt.piles import PileCount
from companion.games.nimmt.rules import NimmtRound
from companion.games.nimmt.slips.explaining import explain
from companion.language.text import Text
from companion.mending.inquiry import Reply, Settled
from companion.mending.slips import Discrepancy


def piles_that_differ(history: MoveHistory) -> Discrepancy | None:
    """The repair is of the round as it was before the count, so play can go on."""
    count = history.match.round
    if not isinstance(count, PileCount) or count.over or not count.watched.turns_done:
        return None
    start = next(step for step in reversed(history.steps) if step.begins_a_recount)
    before = history.before(start)
    if start.before.is_between_rounds and start.before.closed.last.entered:
        return None  # its tricks no longer decide its scores

    def fits(played: NimmtRound) -> bool:
        taken = played.taken()
        return all(set(taken[name]) == cards for name, cards in count.counted().items())

    if fits(count.watched):
        return None
    draft = replace(Repair.of(before), waiting=Repair.of(history).waiting)
    in_piles = [Card(str(card)) for card in count.owners]
    if repair := explain(draft, start.round, in_piles, fits):
        return Discrepancy(
            Text("The piles differ from the tricks. A repair ends their count."), repair
        )
    go_on = Reply(Text("Go on counting the piles"), Settled)
    return Discrepancy(Text("No single slip explains the piles so far."), go_on)
