"""A round as people play it: pauses, slips and habits, and when they look up."""

from random import Random

from benchmarks.people.companion import NAMES
from benchmarks.people.manners import DEALING, GLANCES, Habit, Lapse, Slip, pause
from benchmarks.people.nimmt.cloth import FULL_ROW, Cloth, cheapest
from benchmarks.people.nimmt.memory import Memory
from benchmarks.people.nimmt.mending import Menders
from benchmarks.people.nimmt.piles import settle_scores
from benchmarks.people.nimmt.plan import CARDS, TRICKS, plan_round
from benchmarks.people.party import ROWS, Party

SEATS = range(len(NAMES))
#: Seconds for which people wait for the pads to turn the cards up.
SUSPENSE = 2.0


class NimmtPlayers:
    """One round. They place the cards themselves, and hear who takes a row."""

    def __init__(self, party: Party, seed: str, number: int, is_last: bool) -> None:
        self.party, self.seed = party, seed
        self.plan = plan_round(Random(seed))
        self.memory = Memory(number, self.plan.start, Cloth(self.plan.start))
        self.menders = Menders(party, self.memory)
        self.luck = Random(f"{seed}/deal")

    def play(self) -> dict[str, int] | None:
        """Gives the right scores."""
        self._deal()
        for number, cards in enumerate(self.plan.tricks):
            # Each trick has its own luck, so that a repair changes no later slip.
            self.luck = Random(f"{self.seed}/{number}")
            self._play_trick(cards)
        self.party.wait(pause(self.party.manner.thought, self.luck))
        self._heed()
        settle_scores(self.party, self.memory, self.menders)
        return self.plan.scores

    def _lapses(self, lapse: Lapse, where_it_can: bool = True) -> bool:
        does = self.party.manner.lapses(lapse, self.luck) and where_it_can
        if does:
            self.party.lapse(lapse)
        return does

    def _heed(self) -> None:
        if noise := self.party.noise():
            self.menders.respond(noise)

    def _deal(self) -> None:
        party, is_first = self.party, self.memory.round == 1
        party.wait(pause(DEALING, self.luck))
        strays = self.luck.sample(sorted(CARDS), self.luck.randint(1, 3))
        if self._lapses(Slip.SHUFFLED_OVER_THE_READER, not is_first):
            for card in strays:
                party.tap(CARDS[card])
                party.wait(1)
        if onto_pads := self._lapses(Habit.DEALT_ONTO_PADS, party.has_pads):
            self._deal_onto_pads()
        party.wait(pause(party.manner.thought, self.luck))
        party.noise()  # nobody minds a sound while the cards are being dealt
        if not self._lapses(Habit.NO_CONFIRM, onto_pads or not is_first):
            self.menders.confirm_the_deal()
        for card in self.plan.start:
            party.wait(party.manner.before_tap(0, self.luck))
            if not self._lapses(Slip.UNREAD):
                party.tap(CARDS[card])
        if noise := party.noise():
            self.menders.respond(noise)
        elif party.heeds():
            self.menders.put_right()
        party.companion.announced("row_taken")
        party.has_lapsed &= not self.memory.agrees(party.screen)

    def _deal_onto_pads(self) -> None:
        """A pad hears only the two lowest cards of a heap."""
        for trick in self.luck.sample(self.plan.tricks, 2):
            for seat, card in enumerate(trick):
                self.party.wait(0.7)
                self.party.lay(CARDS[card], seat)
        self.party.wait(DEALING / 3)
        self.party.pick_up()

    def _play_trick(self, cards: list[int]) -> None:
        party, memory = self.party, self.memory
        party.wait(pause(party.manner.thought, self.luck))
        self._heed()
        party.companion.announced("row_taken")
        memory.reveal(cards)
        party.note(f"Trick {memory.trick}: {cards} on {memory.cloth.rows}")
        takes = self._place(cards)
        if self.menders.has_given_up:
            return
        self.menders.begin_trick()
        if party.has_pads:
            self._lay(cards)
        else:
            self._tap(cards)
        self._choose_row(cards)
        announced = party.companion.announced("row_taken")
        heard = [(take["player"], take["heads"]) for take in announced]
        if party.heeds() if heard != takes else party.chance(GLANCES):
            self.menders.put_right()
        party.has_lapsed &= not memory.agrees(party.screen)

    def _place(self, cards: list[int]) -> list[tuple[str, int]]:
        """Gives who takes how many bull heads."""
        cloth, takes = self.memory.cloth, []
        misplaced = self.luck.choice(cards)
        is_careless = self.party.manner.lapses(Slip.WRONG_ROW, self.luck)
        for card in sorted(cards):
            rows = cloth.rows_below(card)
            with_room = [row for row in rows[1:] if len(cloth.rows[row]) < FULL_ROW]
            if not rows:
                rows = [self.plan.choices.get(card, cheapest(cloth.rows))]
                self.memory.choices[card] = rows[0]
            elif is_careless and card == misplaced and with_room:
                self.party.lapse(Slip.WRONG_ROW)
                rows = with_room
            if heads := cloth.place(card, cards.index(card), rows[0]):
                takes.append((NAMES[cards.index(card)], heads))
        return takes

    def _tap(self, cards: list[int]) -> None:
        party, order = self.party, list(SEATS)
        early, careless = self.luck.choice(SEATS[1:]), self.luck.choice(SEATS)
        if self._lapses(Slip.OUT_OF_ORDER):
            order.insert(early - 1, order.pop(early))
        for seat in order:
            party.wait(party.manner.before_tap(seat, self.luck))
            self._heed()
            if self.menders.has_finished_trick:
                return
            if seat == careless:
                self._brush(seat)
            self.menders.tapped[NAMES[seat]] = cards[seat]
            if not self._lapses(Slip.UNREAD):
                party.tap(CARDS[cards[seat]])
            self._heed()

    def _lay(self, cards: list[int]) -> None:
        party, careless = self.party, self.luck.choice(SEATS)
        for seat in self.luck.sample(SEATS, len(SEATS)):
            party.wait(party.manner.before_tap(seat, self.luck))
            if not self._lapses(Slip.UNREAD):
                party.lay(CARDS[cards[seat]], seat)
            neighbour = (seat + self.luck.choice((-1, 1))) % len(SEATS)
            if self._lapses(Slip.OVERHEARD):
                party.lay(CARDS[cards[seat]], neighbour)
            if seat == careless:
                self._brush(self.luck.choice(SEATS))
        self.menders.tapped = dict(self.memory.tricks[self.memory.trick])
        party.wait(SUSPENSE)
        self._heed()
        # With pads they wait for the screen to show the trick, and so they look at it.
        real = self.memory.trick, self.menders.tapped
        if self.memory.shown_trick(party.screen) != real and party.heeds():
            self.menders.put_right()
        party.pick_up()

    def _brush(self, seat: int) -> None:
        hand = self.plan.hand(seat, self.memory.trick)
        if self._lapses(Slip.BRUSHED, self.memory.trick < TRICKS):
            self.party.tap(CARDS[self.luck.choice(hand)], seat)

    def _choose_row(self, cards: list[int]) -> None:
        party, lowest = self.party, min(cards)
        if lowest not in self.memory.choices or self.menders.has_finished_trick:
            return
        seat, row = cards.index(lowest), self.memory.choices[lowest]
        party.wait(pause(party.manner.thought / 3, self.luck))
        self._heed()
        if self.menders.has_finished_trick:
            return
        passing = self.memory.cloth.rows[row - 1][0]
        if self._lapses(Slip.SLID, passing not in cards):
            party.tap(CARDS[passing], seat)
        self.menders.has_chosen = True
        if not self._lapses(Habit.NO_ROW_CARD):
            party.tap(ROWS[row], seat)
        self._heed()
