"""The clumsy tables of both games, with a pad of one kind under each mat."""

import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from benchmarks import clumsy
from benchmarks.clumsy.tally import Tally
from benchmarks.clumsy_pads import inchiki, nimmt
from benchmarks.clumsy_pads.station import Kind, Outcome, Pads
from benchmarks.figures import Figure
from companion.storage.store import Store, open_store

GAMES = 250

#: Plays a game for each seed.
Play = Callable[[Store, Kind, range], Pads]


def _play_nimmt(store: Store, kind: Kind, seeds: range) -> Pads:
    pads = Pads(store, clumsy.nimmt.GAME, Tally(), kind)
    for number, luck in _rounds(pads, "6 nimmt!", seeds):
        nimmt.RoundOnPads(pads, luck, watchful=False).play(number)
    return pads


def _play_inchiki(store: Store, kind: Kind, seeds: range) -> Pads:
    pads = inchiki.InchikiPads(store, clumsy.inchiki.GAME, Tally(), kind)
    for number, luck in _rounds(pads, "Inchiki", seeds):
        inchiki.RoundOnPads(pads, luck).play(number)
    return pads


def _rounds(pads: Pads, title: str, seeds: range) -> Iterator[tuple[int, Random]]:
    game = clumsy.KINDS[title]
    for seed in seeds:
        pads.start(game.PLAYERS, {"rounds": str(game.ROUNDS), "careful": "yes"})
        for number in range(1, game.ROUNDS + 1):
            yield number, Random(f"{seed}/{number}")


def _job(play: Play, kind: Kind, seeds: range) -> tuple[Tally, Outcome]:
    with (
        tempfile.TemporaryDirectory(dir=clumsy.IN_MEMORY) as home,
        open_store(Path(home), "play") as store,
    ):
        pads = play(store, kind, seeds)
    return pads.tally, pads.outcome


def _evening(play: Play, kind: Kind, games: int) -> tuple[Tally, Outcome]:
    seeds, size = range(games), clumsy.GAMES_IN_A_JOB
    jobs = [seeds[at : at + size] for at in seeds[::size]]
    tally, outcome = Tally(), Outcome()
    with ProcessPoolExecutor() as pool:
        for tallied, counted in pool.map(partial(_job, play, kind), jobs):
            tally.add(tallied)
            outcome.add(counted)
    return tally, outcome


def _figures(
    title: str, turns: str, tally: Tally, outcome: Outcome
) -> Iterator[Figure]:
    extra, wrong = outcome.extra_taps, outcome.wrong_owners
    told = [f"{extra.total()} of {outcome.turns:,}"]
    told += [f"{count}: {cause}" for cause, count in extra.most_common()]
    if outcome.nudged:
        told.append(f"also {outcome.nudged} unread cards were moved onto the mark")
    yield Figure(
        f"{title}: {turns} that needed extra taps", "; ".join(told), "0", not extra
    )
    yield Figure(f"{title}: cards with a wrong owner", str(wrong), "0", wrong == 0)
    yield Figure(
        f"{title}: rounds with a wrong score; rounds scored by a rescue",
        f"{tally.wrong_rounds} of {tally.rounds}; {tally.rescued_rounds}",
        "none",
        met=True,
    )


def measure(share: float) -> Iterator[Figure]:
    games = max(1, round(GAMES * share))
    for kind in Kind:
        title = f"Clumsy 6 nimmt! on pads that {kind.value}"
        yield from _figures(title, "tricks", *_evening(_play_nimmt, kind, games))
    for kind in Kind:
        title = f"Clumsy Inchiki on pads that {kind.value}"
        yield from _figures(title, "turns", *_evening(_play_inchiki, kind, games))
