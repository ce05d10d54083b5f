"""Working through the screens of a repair, from what they remember."""

import re

from benchmarks.people.companion import NAMES
from benchmarks.people.nimmt.cloth import numbers_in
from benchmarks.people.nimmt.memory import Memory
from benchmarks.people.nimmt.plan import CARDS
from benchmarks.people.party import MOST_STEPS, ROWS, Party

OFFER, SEVERAL_OFFERS = "Mend it", "slips would fit"


class Repairs:
    """They follow the screen to the letter, unless they know that it is wrong."""

    def __init__(self, party: Party, memory: Memory) -> None:
        self.party, self.memory = party, memory
        #: Whether the last repair rests on a guess or a slip of their own.
        self.is_their_own = False
        #: The question that they tried last to answer. They do not try twice.
        self.answered = ""

    def point(self, card: int, owner: str) -> None:
        """For a card that was not read, or that went to the wrong player."""
        self.party.tap("mend")
        self.party.tap(CARDS[card])
        self.party.tap(f"@{owner}")
        self.accept()

    def check_rows(self) -> None:
        party, memory = self.party, self.memory
        ends = memory.cloth.ends
        party.ask_for("Check")
        if "Check" not in party.screen.menu["title"]:
            party.leave_menus()
            return
        for card in ends:
            party.tap(CARDS[card])
        if self.take_offer():
            shown = [row[-1] for row in memory.shown_rows(party.screen)]
            self.judge_offer(fits=sorted(shown) == sorted(ends))
            return
        if party.screen.has_menu and memory.trick_agrees(party.screen):
            memory.cloth.obey(party.screen.menu["lines"])
        if not party.choose("Done"):
            party.leave_menus()

    def take_offer(self) -> bool:
        """Whether one was offered, and carried out."""
        party = self.party
        slips_before = party.tally.lapses.total()
        self.is_their_own = False
        if several := party.item(SEVERAL_OFFERS):
            party.choose(several)  # "Choose only if you remember."
            offer = next(filter(self._recall, party.screen.menu["items"]), None)
        else:
            offer = party.item(OFFER)
            if offer and (self._recall(offer) is False) != party.errs():
                return False
        is_done = offer is not None and party.choose(offer) and self.accept()
        self.is_their_own |= party.tally.lapses.total() > slips_before
        return is_done

    def judge_offer(self, fits: bool) -> None:
        if not self.is_their_own:
            self.party.tally.offers += 1
            self.party.tally.contradicting_offers += not fits
            self.party.note(f"[the offer {'fits' if fits else 'CONTRADICTS'}]")

    def _recall(self, claim: str) -> bool | None:
        """Whether it is true. None if they cannot tell."""
        memory, numbers = self.memory, numbers_in(claim)
        if not numbers:
            return None
        card = numbers[-1]
        owner = memory.owner_of(card)
        if "never played" in claim or "Nobody played" in claim:
            is_in_a_row = any(card in row for row in memory.cloth.rows)
            return False if owner or is_in_a_row else None
        if owner is None:
            return None
        if "was chosen" in claim:
            return numbers[0] - 1 == memory.choices.get(card)
        return owner in claim or " played " not in claim

    def accept(self) -> bool:
        """Answer what it asks, say yes, and move the cards. False if they cannot."""
        party = self.party
        for _ in range(MOST_STEPS):
            lines = party.screen.menu["lines"]
            self._correct_the_trick(" ".join(lines))
            lines = party.screen.menu["lines"]
            if party.choose("Yes, mend it"):
                self._match_the_table(lines)
                return True
            if not self._answer(" ".join(lines)):
                break
        party.leave_menus()
        return False

    def _correct_the_trick(self, preview: str) -> None:
        proposed = re.search(r"Trick (\d+): \w+ played the (\d+)", preview)
        if not proposed:
            return
        party, card = self.party, int(proposed[2])
        for number, plays in self.memory.tricks.items():
            is_elsewhere = card in plays.values() and number != int(proposed[1])
            if is_elsewhere and not party.errs() and party.choose("in another trick"):
                party.choose(f"Trick {number}")

    def _match_the_table(self, lines: list[str]) -> None:
        """In the middle of a trick they move nothing, until Check tells them to."""
        if self.memory.trick_agrees(self.party.screen):
            self.memory.cloth.obey(lines)
        if self.party.screen.round_over:
            self.party.choose("Done")  # otherwise the next card closes that notice

    def _answer(self, text: str) -> bool:
        party, memory = self.party, self.memory
        if "Whose is it?" in text and (cards := numbers_in(text)):
            owner = memory.owner_of(cards[0])
            self.is_their_own |= owner is None
            party.tap(f"@{owner or party.whim.choice(NAMES)}")
            return True
        if low := re.search(r"(\d+) is too low", text):
            row = memory.choices.get(int(low[1]))
            self.is_their_own |= row is None
            if row is None:
                row = party.whim.randrange(len(ROWS))
            party.choose(f"Row {row + 1}")
            return True
        return party.choose("It was missed in this round")
