"""A pad under each mat, as the simulated players have it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

from benchmarks.clumsy.station import Station
from benchmarks.clumsy.tally import Tally
from companion.storage.store import Store
from hardware.readers.presence import Presence
from hardware.readers.reader import ReaderEvent, ReaderEventKind

#: Seconds from a brush until a reader has missed the card.
BRUSH = 0.4


class Kind(Enum):
    """What a pad tells of a card that lies on it."""

    SENSES_LIFTING = "sense lifting"
    REPEATS = "repeat a resting card"
    REPORTS_ONCE = "report a card once"


@dataclass
class Outcome:
    """What is counted on pads, beside the `Tally`."""

    #: Or tricks.
    turns: int = 0
    #: How many of those needed extra taps, by the cause.
    extra_taps: Counter[str] = field(default_factory=Counter)
    wrong_owners: int = 0
    #: Unread cards that were moved onto the mark.
    nudged: int = 0

    def add(self, other: "Outcome") -> None:
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


class Pads(Station):
    """Pads of one kind, each named after its player, and a reader in the middle."""

    def __init__(self, store: Store, game: str, tally: Tally, kind: Kind) -> None:
        super().__init__(store, game, tally)
        self.outcome = Outcome()
        self._kind = kind
        self._lying = defaultdict[str, list[str]](list)
        self._presence = defaultdict[str, Presence](lambda: Presence(BRUSH))

    def start(self, players: Sequence[str], options: Mapping[str, str]) -> None:
        self.session.equipment.seat_readers(["rc522", *players], players)
        present = frozenset[str]() if self._kind is Kind.SENSES_LIFTING else None
        for pad in players:
            self.router.hear(
                ReaderEvent(ReaderEventKind.READY, pad, 0, present=present)
            )
        super().start(players, options)

    def put(self, player: str, uid: str) -> None:
        self._lying[player].append(uid)
        self._listen(player, [uid], seconds=0)

    def lift(self, player: str, uid: str) -> None:
        lying = self._lying[player]
        if uid in lying:
            lying.remove(uid)
        self._listen(player, [] if self._kind is Kind.REPORTS_ONCE else lying, BRUSH)

    def brush(self, player: str, uid: str) -> None:
        self.put(player, uid)
        self.wait(BRUSH)
        self.lift(player, uid)

    def _listen(self, pad: str, heard: Collection[str], seconds: float) -> None:
        # Twice, so that a card which has stayed is heard before the other is missed.
        for lapse in (0, 2 * seconds):
            for event, uid, later in self._presence[pad].hear(heard, lapse):
                self.router.hear(ReaderEvent(event, pad, 0, uid, outlasted_by=later))
