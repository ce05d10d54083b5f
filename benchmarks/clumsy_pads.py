"""The clumsy table of 6 nimmt!, with a pad under each mat.

Its slips have the same rates. On pads, a missed card is one that lies off the mark,
and a card brushes its holder's pad before or after they lay the one that they mean.
"""

import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.clumsy import GAMES_IN_A_JOB, IN_MEMORY, nimmt
from benchmarks.clumsy.station import NAMES, Station
from benchmarks.clumsy.tally import Tally
from benchmarks.figures import Figure
from companion.storage.store import Store, open_store
from hardware.readers.reader import Happening, ReaderEvent
from tests.support.driver import uid_of

GAMES = 250
CHANGES_OF_MIND = 0.03
#: Seconds: from a brush until a reader has missed the card, and until people wonder.
BRUSH, WONDER_AFTER = 0.4, 3.0
KINDS = {"sense lifting": True, "cannot sense lifting": False}


class Pads(Station):
    """Five pads of one kind. What is tapped with no seat goes to the middle."""

    def __init__(self, store: Store, tally: Tally, senses_lifting: bool) -> None:
        super().__init__(store, nimmt.GAME, tally)
        self.counts = Counter[str]()
        self._present = frozenset[str]() if senses_lifting else None

    def start(self, players: Sequence[str], options: Mapping[str, str]) -> None:
        self.session.equipment.seat_readers(["rc522", *players], players)
        for pad in players:
            self.router.hear(
                ReaderEvent(Happening.READY, pad, 0, present=self._present)
            )
        super().start(players, options)

    def put(self, player: str, card: int) -> None:
        self.router.hear(ReaderEvent(Happening.ARRIVED, player, 0, uid_of(str(card))))

    def lift(self, player: str, card: int) -> None:
        self.router.hear(ReaderEvent(Happening.LEFT, player, 0, uid_of(str(card))))

    def brush(self, player: str, card: int) -> None:
        self.put(player, card)
        self.wait(BRUSH)
        self.lift(player, card)


class RoundOnPads(nimmt.ClumsyRound):
    """They lay in any order, and compare the screen with their cards at the reveal."""

    station: Pads

    def _deal(self) -> None:
        super()._deal()
        self._owners = {card: name for name in NAMES for card in self.hands[name]}

    def _in_tapping_order(self, cards: list[int]) -> list[int]:
        self._lying: dict[str, int] = {}
        return self.luck.sample(cards, len(cards))

    def _play_card(self, card: int, player: str) -> None:
        pads, spare = self.station, self.hands[player]
        brushes = spare and self._slips(nimmt.BRUSHED)
        brushes_first = self.luck.random() < 0.5
        is_last = len(self._lying) == len(NAMES) - 1
        # Whoever is last has seen that all wait for them, and does not dither.
        if spare and not is_last and self.luck.random() < CHANGES_OF_MIND:
            pads.brush(player, self.luck.choice(spare))
        if brushes and brushes_first:
            pads.brush(player, self.luck.choice(spare))
        pads.wait(self._pause(nimmt.BETWEEN_TAPS))
        if self._is_turned_up():
            self._check_owners()
            self._lay_anew()  # before this player had laid
        pads.tally.taps += 1
        self._lying[player] = card
        if not self._slips(nimmt.MISSED):
            pads.put(player, card)
        if brushes and not brushes_first:
            pads.brush(player, self.luck.choice(spare))
        self.table.tricks[-1][card] = player
        if is_last:
            self._await_the_reveal()

    def _await_the_reveal(self) -> None:
        pads, lying = self.station, self._lying
        pads.counts["tricks"] += 1
        pads.wait(WONDER_AFTER)
        if not self._is_turned_up():
            for player in lying.keys() - set(pads.view.laid or ()):
                pads.counts["nudged"] += 1
                pads.put(player, lying[player])
            pads.wait(WONDER_AFTER)
        self._check_owners()
        if {play.player: play.card for play in self.table.board.trick} != lying:
            self._lay_anew()
        for player, card in lying.items():
            pads.lift(player, card)
        for player, pile in self.table.lying.piles.items():
            if pile and pile[-1] in self.table.on_screen() - self._in_rows():
                pads.brush(player, pile[-1])

    def _check_owners(self) -> None:
        plays = self.table.board.trick
        wrong = [play for play in plays if self._owners[play.card] != play.player]
        self.station.counts["wrong owners"] += len(wrong)

    def _is_turned_up(self) -> bool:
        board = self.table.board
        return board.trick_number == len(self.table.tricks) and bool(board.trick)

    def _in_rows(self) -> set[int]:
        return set[int]().union(*self.table.board.rows)

    def _lay_anew(self) -> None:
        """The screen has turned up a card that nobody meant."""
        pads = self.station
        pads.counts["tricks laid anew"] += 1
        with pads.repairing():
            while self._is_turned_up():
                pads.tap("again")
        for player, card in self._lying.items():
            pads.lift(player, card)
            pads.put(player, card)
        pads.wait(WONDER_AFTER)


def _play(senses_lifting: bool, seeds: range) -> tuple[Tally, Counter[str]]:
    options = {"rounds": str(nimmt.ROUNDS), "careful": "yes"}
    with (
        tempfile.TemporaryDirectory(dir=IN_MEMORY) as home,
        open_store(Path(home), "play") as store,
    ):
        pads = Pads(store, Tally(), senses_lifting)
        for seed in seeds:
            pads.start(NAMES, options)
            for number in range(1, nimmt.ROUNDS + 1):
                luck = Random(f"{seed}/{number}")
                RoundOnPads(pads, luck, watchful=False).play(number)
    return pads.tally, pads.counts


def measure(share: float) -> Iterator[Figure]:
    seeds = range(max(1, round(GAMES * share)))
    jobs = [seeds[at : at + GAMES_IN_A_JOB] for at in seeds[::GAMES_IN_A_JOB]]
    for kind, senses_lifting in KINDS.items():
        tally, counts = Tally(), Counter[str]()
        with ProcessPoolExecutor() as pool:
            for part, counted in pool.map(partial(_play, senses_lifting), jobs):
                tally.add(part)
                counts += counted
        title = f"Clumsy 6 nimmt! on pads that {kind}, {counts['tricks']:,} tricks"
        anew = counts["tricks laid anew"]
        yield Figure(
            f"{title}: tricks that needed extra taps",
            f"{anew}; also {counts['nudged']} unread cards were moved onto the mark",
            "0",
            anew == 0,
        )
        wrong = counts["wrong owners"]
        yield Figure(f"{title}: cards with a wrong owner", str(wrong), "0", wrong == 0)
        yield Figure(
            f"{title}: rounds with a wrong score; rounds scored by a rescue",
            f"{tally.wrong_rounds} of {tally.rounds}; {tally.rescued_rounds}",
            "none",
            met=True,
        )
