"""A table whose cards go through simulated RC522 chips, on a simulated clock."""

from companion.engine.inputs import Origin, Source
from companion.games.decks import Tag, is_control
from companion.state.commands import Resume
from companion.table.config import RunConfig
from companion.table.resting import resting_uids
from hardware.readers.listener import Listener
from hardware.readers.rc522 import Rc522
from hardware.simulated.clock import SimulatedClock
from hardware.simulated.rc522 import SimulatedRc522
from tests.support import records
from tests.support.driver import NAMES, TableDriver, uid_of

MIDDLE = "middle"
NAME_CARDS = {f"@{name}": f"0A0A0A{seat:02X}" for seat, name in enumerate(NAMES, 1)}


class WiredTable(TableDriver):
    """`1'2` is the third tag that shows a 1, and `8s` a pause of eight seconds."""

    def __init__(self, store, pads=(), chips=None, clock=None):
        super().__init__(store)
        self.clock, self.pads = clock or SimulatedClock(), pads
        self.chips = chips or {
            name: SimulatedRc522(self.clock) for name in (MIDDLE, *pads)
        }
        #: Control cards and name cards. A card of the game is not one.
        self.inputs = 0
        if game := store.journal.latest():
            self.session.carry_out(Resume(game))
        else:
            self.with_decks()
            for word, uid in NAME_CARDS.items():
                store.tags.assign(uid, [Tag("controls", uid, word)])
        self.session.equipment.seat_readers(list(self.chips), pads)
        resting = resting_uids(store, game, RunConfig([], pads=pads))
        self._listeners = {
            name: Listener(
                Rc522(name, opener=chip.open, clock=self.clock),
                self.router.hear,
                resting,
                self.clock.monotonic,
            )
            for name, chip in self.chips.items()
        }
        self.router.show()
        for name, listener in self._listeners.items():
            self._listen(name, lambda listener=listener: listener.ready)

    @property
    def question(self):
        return self.json.get("question")

    @property
    def waiting(self):
        return self.json.get("waiting", [])

    def restarted(self):
        return WiredTable(self.store, self.pads, self.chips, self.clock)

    def seat(self, game, words="", players=3, **options):
        """The words so far are played without the reader."""
        return self.start(game, NAMES[:players], words, **{"careful": "yes"} | options)

    def taps(self, words, on=MIDDLE):
        for word in words.split():
            if word[:-1].isdigit() and word.endswith("s"):
                self.pause(int(word[:-1]))
            else:
                self.pause(1).put(on, word).lift(on, word)
                self.inputs += is_control(word.partition("'")[0])
        return self

    def put(self, on, word):
        uid, presence = self._uid(word), self._listeners[on].presence
        self.chips[on].place(uid)
        return self._listen(on, lambda: uid in presence.present)

    def lift(self, on, word):
        uid, presence = self._uid(word), self._listeners[on].presence
        self.chips[on].lift(uid)
        return self._listen(on, lambda: uid not in presence.present)

    def lay_trick(self, cards):
        """Each on their mat; then, a moment later, all are turned up."""
        for pad, card in zip(self.pads, cards.split(), strict=True):
            self.put(pad, card)
        self.pause(2)
        for pad, card in zip(self.pads, cards.split(), strict=True):
            self.lift(pad, card)
        return self

    def from_a_phone(self, line):
        self.router.type(line, Origin(Source.PHONE))
        return self

    def agrees_with(self, words):
        """Whether the game is as if just those words had been played."""
        setup = self.timeline.match.setup
        options = " ".join(f"{key}={value}" for key, value in setup.options.items())
        expected = records.view(
            setup.game.name, words, ", ".join(setup.players), options
        )
        shown = records.shown(self.timeline)
        assert shown | {"happened": []} == expected | {"happened": []}
        return True

    def _listen(self, on, has_heard):
        for _ in range(500):
            if has_heard():
                return self
            self._listeners[on].step()
        raise AssertionError(f"the reader {on} never noticed")

    def _uid(self, word):
        face, _, copy = word.partition("'")
        game = self.timeline.match.setup.game.name
        return NAME_CARDS.get(face) or uid_of(face, game, int(copy or 0))
