"""Plays whole games, and judges each round's score when its game has ended."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random

from benchmarks.people.companion import Companion, forgetful_store
from benchmarks.people.inchiki.playing import InchikiPlayers
from benchmarks.people.manners import manner_of
from benchmarks.people.nimmt.playing import NimmtPlayers
from benchmarks.people.party import Party
from benchmarks.people.tally import Tally
from companion.storage.store import Store

GAMES: dict[str, type[NimmtPlayers | InchikiPlayers]] = {
    "6nimmt": NimmtPlayers,
    "inchiki": InchikiPlayers,
}
ROUNDS = 2


@dataclass(frozen=True)
class Sitting:
    """Who plays what, and at which table. The seeds do not depend on `careful`."""

    game: str
    has_pads: bool
    kind: str
    careful: bool

    def play(
        self, seeds: Iterable[int], tell: Callable[[str], None] | None = None
    ) -> Tally:
        tally = Tally()
        with forgetful_store() as store:
            for seed in seeds:
                self.play_game(store, seed, tally, tell)
        return tally

    def set_up(self, store: Store, options: Mapping[str, str], seed: int) -> Companion:
        """Every other game is on pads that cannot tell that a card was lifted."""
        senses_lifting = seed % 2 == 0 if self.has_pads else None
        return Companion(store, self.game, options, senses_lifting)

    def play_game(
        self, store: Store, seed: int, tally: Tally, tell: Callable[[str], None] | None
    ) -> None:
        options = {"rounds": str(ROUNDS), "careful": "yes" if self.careful else "no"}
        companion = self.set_up(store, options, seed)
        party = Party(companion, manner_of(self.kind, seed), self.has_pads, tally, tell)
        played = []
        for number in range(1, ROUNDS + 1):
            party.note(f"== Round {number}")
            luck = f"{self.kind}/{seed}/{number}"
            party.whim, party.has_rescued = Random(f"{luck}/whim"), False
            right = GAMES[self.game](party, luck, number, number == ROUNDS).play()
            played.append((right, party.has_rescued))
        tally.games += 1
        for number, (right, was_rescued) in enumerate(played, start=1):
            shown = party.screen.scores_of(number)
            is_wrong = shown is None or shown != right
            party.note(f"Round {number}: shown {shown}, right {right}")
            tally.rounds += 1
            tally.wrong += is_wrong
            tally.stuck += shown is None
            tally.rescued += was_rescued
            tally.rescued_yet_wrong += was_rescued and is_wrong
