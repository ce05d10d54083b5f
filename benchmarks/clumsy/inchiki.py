"""Four clumsy players of Inchiki ha Nashi, with real hands."""

from random import Random

from benchmarks.clumsy.station import NAMES, Station
from companion.engine.inputs import Control
from companion.games.inchiki.board import InchikiBoard
from companion.games.inchiki.dealing import DEALT
from companion.games.inchiki.demo import NUMBERS
from companion.games.inchiki.rules import NUMBER_CARDS

GAME, PLAYERS, ROUNDS = "inchiki", NAMES[:4], 2

#: How likely each slip is, by its number in docs/mending.md.
BRUSHED, DEALT_FIVE, NOT_DRAWN, UNREAD = range(9, 13)
RATES = {
    BRUSHED: 0.035,  # for each play, once there are discards
    DEALT_FIVE: 0.1,  # for each round
    NOT_DRAWN: 0.05,  # for each penalty
    UNREAD: 0.015,  # for each card that is laid
}
BLUFFS, CALLS_CHEAT = 0.4, 0.35


class ClumsyRound:
    """They judge by the real cards, and look when the screen asks or refuses.

    `watchful` players also look whether the screen has ended a round with them.
    """

    def __init__(self, station: Station, luck: Random, watchful: bool) -> None:
        self.station, self.luck, self.watchful = station, luck, watchful
        tags = [uid for uid, word in station.word_of.items() if word in NUMBER_CARDS]
        self.stock = luck.sample(tags, len(tags))
        self.discards: list[str] = []
        self.hands: dict[str, list[str]] = {name: [] for name in PLAYERS}
        self.has_slipped = False
        for name in PLAYERS:
            self._draw(name, DEALT)
        if self._slips(DEALT_FIVE):
            self._draw(luck.choice(PLAYERS), 1)

    def play(self, number: int) -> None:
        station, seat = self.station, number - 1
        while all(self.hands.values()):
            self._turn(seat % len(PLAYERS), number)
            seat += 1
        if station.view.prompt.counts:
            self._agree_on_hands()
        held = {name: len(hand) for name, hand in self.hands.items()}
        scores = {name: -cards or sum(held.values()) for name, cards in held.items()}
        station.end_round(number, [scores])

    def _slips(self, slip: int) -> bool:
        is_made = self.luck.random() < RATES[slip]
        self.station.tally.slips[slip] += is_made
        self.has_slipped |= is_made
        return is_made

    # The real cards

    def _turn(self, seat: int, number: int) -> None:
        player, judge = PLAYERS[seat], PLAYERS[(seat + 1) % len(PLAYERS)]
        hand, luck = self.hands[player], self.luck
        instruction = str(luck.choice(NUMBERS))
        laid = [uid for uid in hand if self.station.word_of[uid] == instruction]
        others = [uid for uid in hand if uid not in laid]
        bluff = (
            luck.choice(others) if len(others) > 1 and luck.random() < BLUFFS else None
        )
        laid += [bluff] if bluff else []
        if not others:
            ending = "win"
        elif laid:
            ending = "cheat" if luck.random() < CALLS_CHEAT else "honest"
        else:
            ending = "pass"
        self.station.tally.taps += len(laid) + 2
        is_taken = self._tap_turn(seat, instruction, laid, ending, clumsily=True)
        is_stuck = ending == "win" and not self._has_ended(number) and self.watchful
        if not is_taken or is_stuck:
            self._tap_anew(seat, instruction, laid, ending)
        self._settle(player, judge, laid, bluff, ending)

    def _settle(
        self, player: str, judge: str, laid: list[str], bluff: str | None, ending: str
    ) -> None:
        if ending == "pass":
            self._draw(player, 1)
        elif ending == "cheat" and bluff:
            self._penalty(player)
        else:
            self.hands[player] = [uid for uid in self.hands[player] if uid not in laid]
            self.discards += laid
            if ending == "cheat" or (bluff and self.station.word_of[bluff] == "ant"):
                self._penalty(judge)

    def _penalty(self, player: str) -> None:
        if not self._slips(NOT_DRAWN):
            self._draw(player, 2)

    def _draw(self, player: str, cards: int) -> None:
        for _ in range(cards):
            if not self.stock:
                self.stock = self.luck.sample(self.discards, len(self.discards))
                self.discards = []
            if self.stock:
                self.hands[player].append(self.stock.pop())

    # The reader

    def _tap_turn(
        self, seat: int, instruction: str, laid: list[str], ending: str, clumsily: bool
    ) -> bool:
        """False if something was refused, and not merely asked about."""
        station = self.station
        station.tap(f"i{instruction}", seat=seat)
        if clumsily and laid and self.discards and self._slips(BRUSHED):
            station.tap_tag(self.discards[-1])
        for uid in laid:
            if clumsily and self._slips(UNREAD):
                continue
            station.tap_tag(uid, seat)
            if station.questioned:
                station.tally.needless_questions += 1
                station.tap_tag(uid, seat)
            if station.refused:
                return False
        if ending == "win":
            return self._go_out(seat, clumsily)
        station.tap(
            ending, seat=seat if ending == "pass" else (seat + 1) % len(PLAYERS)
        )
        return not station.refused

    def _go_out(self, seat: int, is_first_try: bool) -> bool:
        station = self.station
        if station.view.options.get("careful") != "yes":
            return True
        station.tap("win", seat=seat)
        if station.questioned and is_first_try:
            station.tally.needless_questions += not self.has_slipped
            with station.repairing():
                station.tap("win", seat=seat)
        return not station.refused

    def _has_ended(self, number: int) -> bool:
        return self.station.has_closed(number) or bool(self.station.view.prompt.counts)

    def _tap_anew(
        self, seat: int, instruction: str, laid: list[str], ending: str
    ) -> None:
        """They take the turn back, put the hands right, and tap it with care."""
        station = self.station
        with station.repairing():
            station.tap("again")
            if self._miscounted():
                station.tap("mend")
                self._count_hands()
            is_taken = self._tap_turn(seat, instruction, laid, ending, clumsily=False)
        assert is_taken

    def _agree_on_hands(self) -> None:
        station = self.station
        assert station.view.prompt.offers(Control.CONFIRM)
        if self._miscounted():
            with station.repairing():
                self._count_hands()
        else:
            station.tally.routine_confirms += 1
            station.tap("confirm")

    def _miscounted(self) -> list[str]:
        board = self.station.view.board
        assert isinstance(board, InchikiBoard)
        return [name for name in PLAYERS if board.hands[name] != len(self.hands[name])]

    def _count_hands(self) -> None:
        for name in self._miscounted():
            self.station.tap(f"@{name}")
            for uid in self.hands[name]:
                self.station.tap_tag(uid)
        self.station.tap("confirm")
