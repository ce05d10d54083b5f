"""A `TableDriver` with seat pads, fed with the events that readers would report."""

from companion.state.commands import Resume
from hardware.faults import DeviceFault
from hardware.readers.reader import ReaderEvent, ReaderEventKind
from tests.support.driver import NAMES, TableDriver, uid_of

MIDDLE = "rc522"


class PadTable(TableDriver):
    """`kinds` has a letter a seat: L senses lifting, S does not, and - has no pad."""

    def __init__(self, store, kinds="LSL", lying=(), **rest):
        super().__init__(store, **rest)
        self.pads = {
            name: "" if kind == "-" else f"{'pn532' if kind == 'L' else 'lines'}:{name}"
            for name, kind in zip(NAMES, kinds, strict=False)
        }
        self.lying = {reader: set() for reader in self.pads.values()} | dict(lying)
        names = [MIDDLE, *filter(None, self.pads.values())]
        self.session.equipment.seat_readers(names, list(self.pads.values()))
        if game := store.journal.latest():
            self.session.carry_out(Resume(game))
        for name in names:
            self._ready(name)

    @property
    def laid(self):
        return self.view["laid"]

    def restarted(self):
        kinds = [{"p": "L", "l": "S", "": "-"}[pad[:1]] for pad in self.pads.values()]
        return PadTable(self.store, kinds, self.lying)

    def put(self, player, *words):
        for word in words:
            self.put_tag(player, self._uid(word))
        return self

    def put_tag(self, player, uid):
        self.lying[self.pads[player]].add(uid)
        return self.report(ReaderEventKind.ARRIVED, self.pads[player], uid=uid)

    def lift(self, player, word):
        return self.lift_tag(player, self._uid(word))

    def lift_tag(self, player, uid):
        self.lying[self.pads[player]].discard(uid)
        return self.report(ReaderEventKind.LEFT, self.pads[player], uid=uid)

    def touch(self, player, *words):
        for word in words:
            self.put(player, word).lift(player, word)
        return self

    def tap_card(self, *words):
        return self.tap(*map(self._uid, words))

    def wait(self):
        """Let the settling time pass."""
        timers, self.timers = self.timers, []
        for job in timers:
            job()
        return self

    def trick(self, *cards):
        for player, card in zip(self.pads, cards, strict=True):
            self.put(player, card)
        self.wait()
        for player, card in zip(self.pads, cards, strict=True):
            self.lift(player, card)
        return self

    def unplug(self, player):
        fault = DeviceFault("It is gone.", "Plug it in.")
        return self.report(ReaderEventKind.LOST, self.pads[player], fault=fault)

    def plug(self, player):
        return self._ready(self.pads[player])

    def report(self, happening, reader, **details):
        self.router.hear(ReaderEvent(happening, reader, 0, **details))
        return self

    def _ready(self, reader):
        senses = not reader.startswith("lines")
        present = frozenset(self.lying.get(reader, ())) if senses else None
        return self.report(ReaderEventKind.READY, reader, present=present)

    def _uid(self, word):
        game = self.session.state().game
        return uid_of(
            str(word), game.timeline.match.setup.game.name if game else "6nimmt"
        )
