"""The end of a round: they want its scores, and count the piles if they must."""

from collections.abc import Sequence

from benchmarks.people.companion import NAMES
from benchmarks.people.manners import CHECKS_OWN_SCORE, SEEKS_THE_SLIP, Habit
from benchmarks.people.nimmt.memory import Memory
from benchmarks.people.nimmt.mending import ATTEMPTS, Menders
from benchmarks.people.nimmt.plan import CARDS
from benchmarks.people.party import Party


def settle_scores(party: Party, memory: Memory, menders: Menders) -> None:
    counting = [name for name in NAMES if party.chance(CHECKS_OWN_SCORE)]

    def doubters(among: Sequence[str]) -> list[str]:
        shown, real = party.screen.scores_of(memory.round), memory.cloth.scores()
        if shown is None or party.screen.round > memory.round:
            return list(NAMES)
        return [name for name in among if shown[name] != real[name]]

    if doubters(counting) and not memory.trick_agrees(party.screen):
        menders.put_right()
    names = list(NAMES) if menders.has_given_up else doubters(counting)
    if not names:
        return
    if len(names) < len(NAMES) and party.manner.lapses(Habit.ONLY_MY_PILE, party.whim):
        party.lapse(Habit.ONLY_MY_PILE)
    else:
        names = list(NAMES)
    for _ in range(ATTEMPTS):
        with party.rescuing():
            _count_piles(party, memory, menders, names)
        if party.screen.has_closed(memory.round) and not (
            doubters(NAMES) and party.heeds()
        ):
            return
        names = list(NAMES)


def _count_piles(
    party: Party, memory: Memory, menders: Menders, names: Sequence[str]
) -> None:
    party.leave_menus()
    for _ in range(ATTEMPTS):
        if party.screen.round > memory.round:
            party.ask_for("Again")
    party.ask_for("Piles")
    is_advised = False
    for name in names:
        party.tap(f"@{name}")
        for card in memory.cloth.piles[NAMES.index(name)]:
            party.tap(CARDS[card])
        is_advised |= "Mend" in party.screen.prompt
    if is_advised and party.chance(SEEKS_THE_SLIP):
        tapped = memory.cloth.scores()
        party.tap("mend")
        if menders.repairs.take_offer():
            if shown := party.screen.scores_of(memory.round):
                fits = all(shown[name] == tapped[name] for name in names)
                menders.repairs.judge_offer(fits)
            return
        party.leave_menus()
    party.tap("confirm")
