"""The clumsy table of 6 nimmt!, with a pad under each mat.

Its slips have the same rates. On pads, a missed card is one that lies off the mark,
and a card brushes its holder's pad before or after they lay the one that they mean.
"""

from benchmarks.clumsy import nimmt
from benchmarks.clumsy.station import NAMES
from benchmarks.clumsy_pads.station import Pads
from tests.support.driver import uid_of

CHANGES_OF_MIND = 0.03
#: Seconds until people wonder why nothing is turned up.
WONDER_AFTER = 3.0


class RoundOnPads(nimmt.ClumsyRound):
    """They lay in any order, and compare the screen with their cards at the reveal."""

    station: Pads

    def _deal(self) -> None:
        super()._deal()
        self._owners = {card: name for name in NAMES for card in self.hands[name]}

    def _in_tapping_order(self, cards: list[int]) -> list[int]:
        self._lying: dict[str, int] = {}
        self._unread: set[int] = set()
        return self.luck.sample(cards, len(cards))

    def _play_card(self, card: int, player: str) -> None:
        pads, spare = self.station, self.hands[player]
        brushes = spare and self._slips(nimmt.BRUSHED)
        brushes_first = self.luck.random() < 0.5
        is_last = len(self._lying) == len(NAMES) - 1
        # Whoever is last has seen that all wait for them, and does not dither.
        if spare and not is_last and self.luck.random() < CHANGES_OF_MIND:
            pads.brush(player, _tag(self.luck.choice(spare)))
        if brushes and brushes_first:
            pads.brush(player, _tag(self.luck.choice(spare)))
        pads.wait(self._pause(nimmt.BETWEEN_TAPS))
        if self._is_turned_up():
            self._check_owners()
            self._lay_anew("a brush was turned up before its player laid")
        pads.tally.taps += 1
        self._lying[player] = card
        if self._slips(nimmt.MISSED):
            self._unread.add(card)
        else:
            pads.put(player, _tag(card))
        if brushes and not brushes_first:
            pads.brush(player, _tag(self.luck.choice(spare)))
        self.table.tricks[-1][card] = player
        if is_last:
            self._await_the_reveal()

    def _await_the_reveal(self) -> None:
        pads, lying = self.station, self._lying
        pads.outcome.turns += 1
        pads.wait(WONDER_AFTER)
        if not self._is_turned_up():
            for player in lying.keys() - set(pads.view.laid or ()):
                pads.outcome.nudged += 1
                pads.put(player, _tag(lying[player]))
            pads.wait(WONDER_AFTER)
        self._check_owners()
        if {play.player: play.card for play in self.table.board.trick} != lying:
            self._lay_anew(self._cause())
        for player, card in lying.items():
            pads.lift(player, _tag(card))
        for player, pile in self.table.lying.piles.items():
            if pile and pile[-1] in self.table.on_screen() - self._in_rows():
                pads.brush(player, _tag(pile[-1]))

    def _check_owners(self) -> None:
        plays = self.table.board.trick
        wrong = [play for play in plays if self._owners[play.card] != play.player]
        self.station.outcome.wrong_owners += len(wrong)

    def _is_turned_up(self) -> bool:
        board = self.table.board
        return board.trick_number == len(self.table.tricks) and bool(board.trick)

    def _in_rows(self) -> set[int]:
        return set[int]().union(*self.table.board.rows)

    def _cause(self) -> str:
        shown = {play.card for play in self.table.board.trick}
        if self._unread - shown:
            return "an earlier card stood in for an unread one"
        return "a brush replaced the laid card"

    def _lay_anew(self, cause: str) -> None:
        """The screen has turned up a card that nobody meant."""
        pads = self.station
        pads.outcome.extra_taps[cause] += 1
        with pads.repairing():
            while self._is_turned_up():
                pads.tap("again")
        for player, card in self._lying.items():
            pads.lift(player, _tag(card))
            pads.put(player, _tag(card))
        pads.wait(WONDER_AFTER)


def _tag(card: int) -> str:
    return str(uid_of(str(card)))
