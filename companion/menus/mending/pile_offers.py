"""The one slip, if there is one, that explains why piles differ from the tricks."""

from collections.abc import Callable
from itertools import chain

from companion.engine import suspects
from companion.engine.game import Agreement
from companion.engine.inputs import Card
from companion.engine.match import Match
from companion.engine.move_history import MoveHistory
from companion.engine.repair import Ready, Repair
from companion.language.text import Text
from companion.menus.mending.choose_tap import REVIEW
from companion.menus.mending.offers import Offer, for_missed_card, for_suspect
from companion.menus.mending.uncounted import Uncounted
from companion.menus.page import Entry
from companion.state.commands import CloseAll

DIFFERS = Text("The piles differ from the tricks. A repair ends their count.")
UNEXPLAINED = Offer(
    Text("No single slip explains the piles so far."),
    Entry(Text("Go on counting the piles"), CloseAll()),
)

Judge = Callable[[Match], Agreement]


def for_piles(history: MoveHistory) -> Offer | None:
    """The repair is of the round as it was before the count, so play can go on."""
    count, piles = history.count_under_way(), history.match.setup.game.piles
    if count is None or piles is None:
        return None
    number, before = count.round, history.before(count)
    if number <= len(before.match.closed) and before.match.closed.last.entered:
        return None  # its tricks no longer decide its scores
    if not before.match.round_at(number).turns_done:
        return None

    def judge(match: Match) -> Agreement:
        return piles.agreement(history.match.round, match.round_at(number))

    if judge(before.match) is Agreement.WHOLE:
        return None
    draft = Repair.of(before)
    moves = (step.move.action for step in history.steps[len(before.steps) :])
    tapped = {move for move in moves if isinstance(move, Card)}
    uncounted = [
        card for card in tapped if suspects.tap_of(draft, number, card) is None
    ]
    if uncounted:
        entry = _missed(draft, number, uncounted, judge)
    else:
        entry = _miscounted(draft, number, tapped, judge)
    if entry:
        return Offer(DIFFERS, entry)
    return UNEXPLAINED if judge(before.match) is Agreement.NONE else None


def _missed(
    draft: Repair, number: int, uncounted: list[Card], judge: Judge
) -> Entry | None:
    def fits(match: Match) -> bool:
        return judge(match) is not Agreement.NONE

    if len(uncounted) > 1:
        return None
    return for_missed_card(Uncounted(draft, number, uncounted[0], REVIEW, fits))


def _miscounted(
    draft: Repair, number: int, in_piles: set[Card], judge: Judge
) -> Entry | None:
    """The first suspect of those that agree best, if that is better than now."""
    best, reached = None, judge(draft.original.match)
    swaps = suspects.swapped_takers(draft, number)
    for suspect in chain(swaps, suspects.single_slips(draft, number)):
        if suspect.instead is None and suspect.tap.move.action in in_piles:
            continue  # it was played, since somebody took it
        outcome = suspect.repair.replay()
        if isinstance(outcome, Ready) and judge(outcome.match) > reached:
            best, reached = suspect, judge(outcome.match)
        if reached is Agreement.WHOLE:
            break
    return for_suspect(best) if best else None
