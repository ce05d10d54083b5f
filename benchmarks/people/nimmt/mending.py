"""What people do when the screen and the table differ, as the players' guide says."""

import re

from benchmarks.people.companion import NAMES, Screen
from benchmarks.people.nimmt.cloth import cheapest, numbers_in
from benchmarks.people.nimmt.memory import Memory, Plays
from benchmarks.people.nimmt.plan import CARDS
from benchmarks.people.party import MOST_STEPS, ROWS, Party

ATTEMPTS = 2
OFFER = "Mend it"


class Menders:
    """If they cannot put it right, they stop tapping, and count the piles later."""

    def __init__(self, party: Party, memory: Memory) -> None:
        self.party, self.memory = party, memory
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
            if not self._is_as_tapped():
                self.put_right()

    def put_right(self) -> None:
        party, memory = self.party, self.memory
        if self.has_given_up or memory.agrees(party.screen):
            return
        self.has_finished_trick = True
        with party.repairing():
            for _ in range(ATTEMPTS):
                if memory.trick_agrees(party.screen) or not self._mend_tricks():
                    break
            party.pick_up()
            if memory.trick and not memory.agrees(party.screen):
                self._check_rows()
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
        party, text = self.party, noise.answer
        if asked := re.search(r"Is the (\d+) (\w+)'s, in this trick\?", text):
            self._say_whose(int(asked[1]), asked[2])
        elif "Was a tap missed? Tap that card." in text:
            self._tap_the_missed_card()
        elif "If it only brushed the reader then, Confirm" in text:
            party.tap("confirm")
            self.accept_repair()
        elif "If it only brushed the reader before, choose Mend" in text:
            party.tap("mend")
            party.choose(OFFER)
            self.accept_repair()

    def _say_whose(self, card: int, suggested: str) -> None:
        number, _ = self.memory.shown_trick(self.party.screen)
        owner = self.memory.owner_of(card)
        is_of_this_trick = card in self.memory.tricks.get(number, {}).values()
        is_right = is_of_this_trick and owner == suggested
        if is_right != self.party.errs():
            self.party.tap("confirm")
        elif is_of_this_trick and not is_right:
            self.party.tap(f"@{owner}")

    def _tap_the_missed_card(self) -> None:
        number, shown = self.memory.shown_trick(self.party.screen)
        missed = set(self.tapped.values()) - set(shown.values())
        if number == self.memory.trick and len(missed) == 1:
            self._present(missed.pop())

    # The tricks that they remember

    def _mend_tricks(self) -> bool:
        """False if the trouble is older than their memory."""
        party, memory = self.party, self.memory
        number, shown = memory.shown_trick(party.screen)
        real = memory.tricks.get(number, {})
        if shown != real and sorted(shown.values()) == sorted(real.values()):
            self._give_to_its_owner(shown, real)
        elif not self._go_back():
            return False
        if not memory.shown_trick(party.screen)[0] and memory.trick <= len(
            memory.tricks
        ):
            self._mend_start()
        for number in memory.tricks:
            self._tap_anew(number)
        return True

    def _give_to_its_owner(self, shown: Plays, real: Plays) -> None:
        name = next(name for name in real if shown.get(name) != real[name])
        self.party.tap("mend")
        self.party.tap(CARDS[real[name]])
        self.party.tap(f"@{name}")
        self.accept_repair()

    def _go_back(self) -> bool:
        """Again, until the screen shows nothing that they know to be wrong."""
        party, memory = self.party, self.memory
        for taken_back in range(MOST_STEPS):
            number, shown = memory.shown_trick(party.screen)
            is_ahead = party.screen.round > memory.round or number > memory.trick
            if is_ahead or self._is_wrong(number, shown):
                party.tap("again")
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
            party.tap("redeal")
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

    # Repairs that the companion works out

    def _check_rows(self) -> None:
        party, memory = self.party, self.memory
        ends = memory.cloth.ends
        party.tap("check")
        if not party.screen.has_menu:
            return
        for card in ends:
            party.tap(CARDS[card])
        if self.takes_offer():
            if self.accept_repair():
                shown = [row[-1] for row in memory.shown_rows(party.screen)]
                party.judge_offer(fits=sorted(shown) == sorted(ends))
            return
        if party.screen.has_menu and memory.trick_agrees(party.screen):
            memory.cloth.obey(party.screen.menu["lines"])
        if not party.choose("Done"):
            party.leave_menus()

    def takes_offer(self) -> bool:
        """They take any, unless they remember that it was otherwise."""
        offer = self.party.item(OFFER)
        if offer is None or (self._is_known_to_be_false(offer) != self.party.errs()):
            return False
        return self.party.choose(OFFER)

    def _is_known_to_be_false(self, offer: str) -> bool:
        card = numbers_in(offer)[-1]
        owner = self.memory.owner_of(card)
        if "never played" in offer:
            return owner is not None or any(card in r for r in self.memory.cloth.rows)
        if owner is None:
            return False
        if "was chosen" in offer:
            return numbers_in(offer)[0] - 1 != self.memory.choices.get(card)
        return " played " in offer and owner not in offer

    def accept_repair(self) -> bool:
        """Answer what it asks, say yes, and move the cards. False if they cannot."""
        party = self.party
        for _ in range(MOST_STEPS):
            lines = party.screen.menu["lines"]
            text = " ".join(lines)
            if party.choose("Yes, mend it"):
                self.memory.cloth.obey(lines)
                if "Move" in text:
                    party.choose("Done")
                return True
            if "Whose is it?" in text and (cards := numbers_in(text)):
                owner = self.memory.owner_of(cards[0]) or party.whim.choice(NAMES)
                party.tap(f"@{owner}")
            elif low := re.search(r"(\d+) is too low", text):
                guess = party.whim.randrange(len(ROWS))
                party.tap(ROWS[self.memory.choices.get(int(low[1]), guess)])
            else:
                break
        party.leave_menus()
        return False
