"""The clumsy table of Inchiki ha Nashi, with a pad under each mat.

It makes the same slips, and a discard brushes the very pad on which it could count.
Besides, cards in the hands of those who wait brush their own pads.
"""

from collections import Counter
from random import Random

from benchmarks.clumsy import inchiki, nimmt
from benchmarks.clumsy.inchiki import PLAYERS
from benchmarks.clumsy_pads.station import Pads
from companion.games.inchiki.rules import NUMBER_CARDS, InchikiRound


class InchikiPads(Pads):
    """A card of a turn goes to its seat's pad, and one for a menu to the middle."""

    players: "RoundOnPads"

    def present(self, uid: str, seat: int | None) -> None:
        is_counting = self.scene.menu or self.view.prompt.counts
        if seat is None and self.word_of[uid] in NUMBER_CARDS and not is_counting:
            seat = self.round.seat
        if seat is None:
            super().present(uid, seat)
            return
        self.players.fidget(PLAYERS[seat])
        self.put(PLAYERS[seat], uid)
        self.lift(PLAYERS[seat], uid)

    @property
    def round(self) -> InchikiRound:
        played = self.session.state().match.round
        assert isinstance(played, InchikiRound)
        return played


class RoundOnPads(inchiki.ClumsyRound):
    """Counts each turn in which something had to be tapped again."""

    station: InchikiPads

    def __init__(self, station: InchikiPads, luck: Random) -> None:
        self._slips_before: Counter[int] = station.tally.slips.copy()
        super().__init__(station, luck, watchful=False)
        station.players = self
        # Its own, so that the deals and the slips stay those of the single reader.
        self._fidgeting = Random(str(self.stock))
        self._player = PLAYERS[0]

    def fidget(self, tapping: str) -> None:
        pads, luck = self.station, self._fidgeting
        for name, hand in self.hands.items():
            waits = name not in (tapping, self._player)
            if waits and hand and luck.random() < nimmt.RATES[nimmt.BRUSHED]:
                inputs = pads.session.state().playing.inputs
                pads.brush(name, luck.choice(hand))
                has_counted = pads.session.state().playing.inputs > inputs
                pads.outcome.wrong_owners += has_counted

    def _turn(self, seat: int, number: int) -> None:
        tally, outcome = self.station.tally, self.station.outcome
        self._player = PLAYERS[seat]
        before = len(tally.repairs), tally.needless_questions
        super()._turn(seat, number)
        outcome.turns += 1
        if before != (len(tally.repairs), tally.needless_questions):
            outcome.extra_taps[self._cause()] += 1

    def _cause(self) -> str:
        made = self.station.tally.slips - self._slips_before
        if made[inchiki.DEALT_FIVE] or made[inchiki.NOT_DRAWN]:
            return "after a wrong deal or a forgotten draw"
        if made[inchiki.UNREAD]:
            return "after an unread card"
        return "after a brush" if made else "with no slip"
