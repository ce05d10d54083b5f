"""What people do when the screen and the table differ, as the players' guide says."""

import re
from collections.abc import Iterable

from benchmarks.people.companion import NAMES, Screen
from benchmarks.people.manners import MEMORY
from benchmarks.people.nimmt.cloth import cheapest
from benchmarks.people.nimmt.memory import Memory, Plays
from benchmarks.people.nimmt.plan import CARDS
from benchmarks.people.nimmt.questions import answer
from benchmarks.people.nimmt.repairs import Repairs
from benchmarks.people.party import MOST_STEPS, ROWS, Party

ATTEMPTS = 2


class Menders:
    """If they cannot put it right, they stop tapping, and count the piles later."""

    def __init__(self, party: Party, memory: Memory) -> None:
        self.party, self.memory = party, memory
        self.repairs = Repairs(party, memory)
        self.has_given_up = False
        self.begin_trick()

    def begin_trick(self) -> None:
        #: What they believe that they have tapped of this trick.
        self.tapped: Plays = {}
        self.has_chosen = False
        #: A repair takes in the rest of the trick, whose cards are all face up.
        self.has_finished_trick = False

    def confirm_the_deal(self) -> None:
        if "Confirm" in self.party.screen.prompt:
            self.party.routine("confirm")

    def respond(self, noise: Screen) -> None:
        if self.has_given_up:
            return
        with self.party.repairing():
            self._answer(noise)
            self._give_what_was_forgotten()
            if not self._is_as_tapped():
                self.put_right()

    def put_right(self) -> None:
        party, memory = self.party, self.memory
        if self.has_given_up or memory.agrees(party.screen):
            return
        self.has_finished_trick = True
        with party.repairing():
            self._give_what_was_forgotten()
            answer(self.repairs, party.screen.question)
            if party.screen.laid:
                self._lay_anew(name for name in NAMES if name not in party.screen.laid)
            for _ in range(ATTEMPTS):
                if memory.trick_agrees(party.screen) or not self._mend_tricks():
                    break
            party.pick_up()
            if memory.trick and not memory.agrees(party.screen):
                self.repairs.check_rows()
        if memory.trick and not memory.trick_agrees(party.screen):
            party.note("[they give up]")
            self.has_given_up = True

    def _is_as_tapped(self) -> bool:
        memory, screen = self.memory, self.party.screen
        if self.has_finished_trick or self.has_chosen or not memory.trick:
            return memory.trick_agrees(screen)
        if not self.tapped:
            before = memory.trick - 1
            return memory.shown_trick(screen) == (before, memory.tricks.get(before, {}))
        return memory.shown_trick(screen) == (memory.trick, self.tapped)

    # Questions

    def _answer(self, noise: Screen) -> None:
        if "Was a tap missed? Tap that card." in noise.answer:
            self._tap_the_missed_card()
        elif asked := re.search(r"(\w+) and (\w+), your pads hear", noise.answer):
            self._lay_anew(asked.groups())
        else:
            answer(self.repairs, self.party.screen.question or noise.answer)

    def _give_what_was_forgotten(self) -> None:
        """Confirm after the deal, or the row of a trick that they have laid out."""
        party, memory = self.party, self.memory
        if not memory.shown_rows(party.screen) and "Confirm" in party.screen.prompt:
            party.tap("confirm")
            answer(self.repairs, party.screen.question)
        for _ in range(MOST_STEPS):
            number, shown = memory.shown_trick(party.screen)
            is_past = number < memory.trick or self.has_finished_trick
            is_forgotten = is_past and min(shown.values(), default=0) in memory.choices
            if not (is_forgotten and party.screen.board["choosing"]):
                return
            self._take_row()

    def _tap_the_missed_card(self) -> None:
        number, shown = self.memory.shown_trick(self.party.screen)
        missed = set(self.tapped.values()) - set(shown.values())
        if number == self.memory.trick and len(missed) == 1:
            self._present(missed.pop())

    def _lay_anew(self, names: Iterable[str]) -> None:
        """Each shifts the card on their mat, and then all wait for the reveal."""
        for name in list(names):
            if card := self.tapped.get(name):
                self.party.pick_up(CARDS[card])
                self.party.lay(CARDS[card], NAMES.index(name))
        self.party.wait(1)

    # The tricks that they remember

    def _mend_tricks(self) -> bool:
        """False if the trouble is older than their memory."""
        party, memory = self.party, self.memory
        number, shown = memory.shown_trick(party.screen)
        real = memory.tricks.get(number, {})
        missed = set(real.values()) - set(shown.values())
        astray = [name for name, card in shown.items() if real.get(name) != card]
        if astray and len(missed) <= 1 and set(shown.values()) <= set(real.values()):
            card = min(missed, default=shown[astray[0]])
            self.repairs.point(card, memory.owner_of(card) or "")
        elif not self._go_back():
            return False
        if memory.trick <= MEMORY and not memory.shown_trick(party.screen)[0]:
            self._mend_start()
        for number in memory.tricks:
            self._tap_anew(number)
        return True

    def _go_back(self) -> bool:
        """Again, until the screen shows nothing that they know to be wrong."""
        party, memory = self.party, self.memory
        for taken_back in range(MOST_STEPS):
            number, shown = memory.shown_trick(party.screen)
            is_ahead = party.screen.round > memory.round or number > memory.trick
            if is_ahead or self._is_wrong(number, shown):
                party.ask_for("Again")
                continue
            if number in memory.tricks or self._leads_up_to_memory(number, shown):
                return True
            for _ in range(taken_back):
                party.tap("undo")
            break
        return False

    def _is_wrong(self, number: int, shown: Plays) -> bool:
        real = self.memory.tricks.get(number)
        if real is None:
            return False
        took_another_row = self.memory.took_another_row(self.party.screen)
        return took_another_row or not shown.items() <= real.items()

    def _leads_up_to_memory(self, number: int, shown: Plays) -> bool:
        if number + 1 != min(self.memory.tricks, default=1):
            return False
        is_whole = len(shown) == len(NAMES) or not number
        return is_whole and not any(map(self.memory.owner_of, shown.values()))

    def _mend_start(self) -> None:
        party, memory = self.party, self.memory
        shown = [row[0] for row in memory.shown_rows(party.screen)]
        if shown != memory.start[: len(shown)]:
            party.ask_for("Redeal")
            if "again, then Confirm" in party.screen.prompt:
                party.tap("confirm")
        self.confirm_the_deal()
        for card in memory.start[len(memory.shown_rows(party.screen)) :]:
            party.tap(CARDS[card])

    def _tap_anew(self, number: int) -> None:
        party, memory = self.party, self.memory
        self._take_row()
        for name, card in memory.tricks[number].items():
            at, shown = memory.shown_trick(party.screen)
            if at > number or party.screen.round > memory.round:
                return
            if at < number or name not in shown:
                self._present(card, name)
        if party.has_pads:
            party.wait(1)
            party.pick_up()
        self._take_row()

    def _present(self, card: int, name: str | None = None) -> None:
        party = self.party
        party.companion.noises.clear()
        if party.has_pads and name:
            party.pick_up(CARDS[card])
            party.lay(CARDS[card], NAMES.index(name))
        else:
            party.tap(CARDS[card])
        if noise := party.noise():
            self._answer(noise)

    def _take_row(self) -> None:
        """The row that was picked up. If none was, they choose one as they are told."""
        board = self.party.screen.board
        if board["choosing"]:
            card = min(play["card"] for play in board["trick"])
            self.party.tap(ROWS[self.memory.choices.get(card, cheapest(board["rows"]))])
