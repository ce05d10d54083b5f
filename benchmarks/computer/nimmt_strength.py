"""One player's bull heads over the mean of the others'."""

from random import Random
from statistics import fmean

from benchmarks.computer.intervals import Estimate, ratio_of
from benchmarks.computer.nimmt_opponents import NimmtPlayer
from benchmarks.computer.nimmt_rounds import SimulatedRound, Variant


def heads_ratio(
    player: NimmtPlayer, opponent: NimmtPlayer, variant: Variant, rounds: int, seed: str
) -> Estimate:
    """The player takes each seat of each deal in turn, so no hand favours a side."""
    ours, theirs = [], []
    for deal in range(max(2, rounds // variant.seats)):
        luck = Random(f"{seed} {deal}")
        deck = variant.shuffled(luck)
        own_takes, other_takes = [], []
        for seat in range(variant.seats):
            players = [opponent] * variant.seats
            players[seat] = player
            taken = SimulatedRound(variant, deck, players, luck).play()
            own_takes.append(taken.pop(seat))
            other_takes += taken
        ours.append(fmean(own_takes))
        theirs.append(fmean(other_takes))
    return ratio_of(ours, theirs)
