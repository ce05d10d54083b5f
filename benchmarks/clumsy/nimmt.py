"""Five clumsy players of 6 nimmt!, with real hands."""

from math import log
from random import Random

from benchmarks.clumsy.nimmt_mending import Menders
from benchmarks.clumsy.real_rows import RealRows
from benchmarks.clumsy.station import NAMES, Station
from companion.engine.inputs import Control
from companion.games.nimmt.board import CARDS, ROW_COUNT, TRICKS
from companion.games.nimmt.facts import RowTaken

GAME, PLAYERS, ROUNDS = "6nimmt", NAMES, 4

#: How likely each slip is, by its number in docs/mending.md.
MISSED, SWAPPED, BRUSHED, GATHERED, SLID, MISPLACED, MISDEALT, BAFFLED = range(1, 9)
RATES = {
    # For each card of a trick
    MISSED: 0.008,
    SWAPPED: 0.005,
    BRUSHED: 0.005,
    MISPLACED: 0.005,
    # For each row that is chosen
    SLID: 0.05,
    # For each round
    GATHERED: 0.2,
    MISDEALT: 0.02,
    BAFFLED: 0.01,
}

#: Seconds: the median of a log-normal pause, and its spread.
BETWEEN_TAPS, BETWEEN_TRICKS, BETWEEN_ROUNDS, SPREAD = 1.5, 20.0, 90.0, 0.45
#: Now and then someone talks instead of tapping.
DISTRACTED, DISTRACTION = 0.002, 15.0
#: How often a player picks the card that looks safest, and not just any.
THINKS = 0.75


class ClumsyRound:
    """They look when the screen asks, refuses, or tells someone to take a row.

    `watchful` players also look whether the screen has ended a round with them.
    """

    def __init__(self, station: Station, luck: Random, watchful: bool) -> None:
        self.station, self.luck, self.watchful = station, luck, watchful
        self.has_looked = False
        self._deal()

    def play(self, number: int) -> None:
        station = self.station
        if number > 1:
            self._gather()
        self._tap_start_cards()
        if self._slips(MISDEALT):
            self._play_trick()
            self._play_trick()
            self._redeal()
        is_baffled = self._slips(BAFFLED)
        for _ in range(TRICKS):
            self._play_trick()
        table = self.table
        if self.watchful and not table.lost and not station.has_closed(number):
            self._look_closely()
            self._choose_rows()
            table.lost |= not station.has_closed(number)
        right = [table.rightful.scores()]
        if table.lost or is_baffled:
            table.count_piles()
            right.append(table.lying.scores())
        station.end_round(number, right)

    def _slips(self, slip: int) -> bool:
        is_made = self.luck.random() < RATES[slip]
        self.station.tally.slips[slip] += is_made
        return is_made

    def _pause(self, median: float) -> float:
        return self.luck.lognormvariate(log(median), SPREAD)

    # Between rounds

    def _deal(self) -> None:
        deck = self.luck.sample(list(CARDS.values()), len(CARDS))
        self.hands = {name: [deck.pop() for _ in range(TRICKS)] for name in PLAYERS}
        starts = deck[:ROW_COUNT]
        rows = RealRows([[card] for card in starts], {name: [] for name in PLAYERS})
        self.table = Menders(self.station, rows, rows.copy(), starts)

    def _gather(self) -> None:
        station = self.station
        if self._slips(GATHERED):
            station.tap(*self.luck.sample(list(CARDS), self.luck.randint(1, 3)))
        station.wait(self._pause(BETWEEN_ROUNDS))
        if station.view.prompt.offers(Control.CONFIRM):
            station.tally.routine_confirms += 1
            station.tap("confirm")

    def _tap_start_cards(self) -> None:
        for card in self.table.start_cards:
            self.station.tally.taps += 1
            self.station.tap(card)
            if self.station.refused:
                self.table.take_back_brush(card)

    def _redeal(self) -> None:
        with self.station.repairing():
            self.station.leave_menus()
            self.station.tap("redeal", "confirm")
        self._deal()
        self._tap_start_cards()

    # A trick

    def _play_trick(self) -> None:
        table, luck = self.table, self.luck
        trick = {self._pick(hand): name for name, hand in self.hands.items()}
        table.lying.place(trick, {})
        table.rightful.place(trick, table.lying.choices)
        table.tricks.append({})
        self.has_looked = False
        for card in self._in_tapping_order(list(trick)):
            if not table.lost:
                self._play_card(card, trick[card])
        self._choose_rows()
        if self.station.wait(self._pause(BETWEEN_TRICKS)) and not table.lost:
            self._look_closely()
            self._choose_rows()
        if self.has_looked and not table.lost:
            self._make_sure()
        for card in trick:
            if luck.random() < RATES[MISPLACED]:
                self.station.tally.slips[MISPLACED] += table.lying.misplace(
                    card, luck.random()
                )

    def _pick(self, hand: list[int]) -> int:
        is_thinking = self.luck.random() < THINKS
        card = min(hand, key=self.table.lying.risk) if is_thinking else hand[-1]
        hand.remove(card)
        return card

    def _in_tapping_order(self, cards: list[int]) -> list[int]:
        for seat in range(len(cards) - 1):
            if self._slips(SWAPPED):
                cards[seat], cards[seat + 1] = cards[seat + 1], cards[seat]
        return cards

    def _play_card(self, card: int, player: str) -> None:
        station, table, seat = self.station, self.table, PLAYERS.index(player)
        station.tally.taps += 1
        unplayed = [
            each for each in self.hands[player] if each not in table.on_screen()
        ]
        if unplayed and self._slips(BRUSHED):
            station.tap(self.luck.choice(unplayed), seat=seat)
            self._glance()
        pause = DISTRACTION if self.luck.random() < DISTRACTED else BETWEEN_TAPS
        was_called = station.wait(self._pause(pause))
        if was_called and not self._look_closely():
            station.tally.needless_questions += 1
        if table.lost:
            return
        if not self._slips(MISSED):
            station.tap(card, seat=seat)
            if station.refused:
                self._insist(card, player, was_called)
        table.tricks[-1][card] = player
        self._glance()

    def _insist(self, card: int, player: str, was_called: bool) -> None:
        station, table = self.station, self.table
        if card in table.on_screen():
            self.has_looked = True
            table.take_back_brush(card)
        elif self._look_closely():
            if not table.lost:
                self._choose_rows(for_earlier_trick=True)
                station.tap(card)
        elif station.offers(f"@{player}"):
            station.tally.needless_questions += not was_called
            station.tap(f"@{player}")
        else:
            table.lost = True

    def _choose_rows(self, for_earlier_trick: bool = False) -> None:
        """Whoever takes a row says which, whether or not the screen is asking."""
        station, table = self.station, self.table
        owed = {*table.tricks[-1]} & table.lying.choices.keys()
        is_unplaced = owed and not table.board.settled and not table.board.choosing
        if is_unplaced and not for_earlier_trick and not table.lost:
            station.tap(f"row{table.lying.choices[min(owed)]}")
            self._look_closely()
        while not table.lost and (question := station.view.prompt.question):
            card = int(question.about.face)
            if card in table.lying.choices:
                self._choose_row(table.lying.choices[card])
            elif not self._look_closely():
                table.check_rows()

    def _choose_row(self, row: int) -> None:
        station, rows = self.station, self.table.board.rows
        station.tally.taps += 1
        if self._slips(SLID):
            others = [cards for at, cards in enumerate(rows, start=1) if at != row]
            station.tap(self.luck.choice(others)[-1])
            if self._takes():
                with station.repairing():
                    station.tap("undo")
        station.tap(f"row{row}")
        self._glance()

    # Looking

    def _takes(self) -> list[RowTaken]:
        scene = self.station.scene
        events = scene.events if scene.fresh and not self.station.refused else ()
        return [event for event in events if isinstance(event, RowTaken)]

    def _glance(self) -> None:
        """At who is told to take or choose a row, with which card, and at what."""
        table, prompt = self.table, self.station.view.prompt
        owners = {card: name for each in table.tricks for card, name in each.items()}
        agrees = all(
            owners.get(take.card) == take.player
            and table.lying.takes.get(take.card) == list(take.cards)
            for take in self._takes()
        )
        if prompt.question:
            agrees &= owners.get(int(prompt.question.about.face)) == prompt.player
        if not agrees:
            self._look_closely()

    def _look_closely(self) -> bool:
        self.has_looked = True
        return self.table.put_right()

    def _make_sure(self) -> None:
        """Something was amiss in this trick, so they compare the rows after it."""
        table = self.table
        if table.put_right():
            self._choose_rows()
        while not table.lost and list(map(list, table.board.rows)) != table.lying.rows:
            table.check_rows()
