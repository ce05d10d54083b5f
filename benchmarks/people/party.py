"""Four people at one table: their hands, their attention, and how they work a menu."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from benchmarks.people.companion import (
    IS_RELEASE,
    MIDDLE,
    NAMES,
    Card,
    Companion,
    Screen,
    cards_of,
)
from benchmarks.people.manners import MENDING_TAP, Lapse, Manner, Slip
from benchmarks.people.tally import Tally

CONTROLS = {card.word: card for card in cards_of("controls")}
ROWS = ("row1", "row2", "row3", "row4")
NAME_CARDS = tuple(f"@{name}" for name in NAMES)
#: Seconds for which a card that passes a pad is heard, with the time to miss it.
BRUSH = 0.4
#: Nobody steps through a menu, or backs out of one, for longer than this.
MOST_STEPS = 12


class Party:
    """They are never told whether their table is careful."""

    def __init__(
        self,
        companion: Companion,
        manner: Manner,
        has_pads: bool,
        tally: Tally,
        tell: Callable[[str], None] | None = None,
    ) -> None:
        self.companion, self.manner, self.tally = companion, manner, tally
        self.has_pads = has_pads
        #: Decides their reactions. Deals, slips and pauses have a source of their own.
        self.whim = Random()
        #: For the tally alone: whether a question would now have a reason.
        self.has_lapsed = False
        self.has_rescued = False
        self._tell = tell
        self._lying: list[tuple[Card, str]] = []
        #: The taps of the repair or rescue under way.
        self._spent: list[Card] | None = None

    @property
    def screen(self) -> Screen:
        return self.companion.screen

    def note(self, remark: str) -> None:
        if self._tell:
            self._tell(remark)

    def lapse(self, lapse: Lapse) -> None:
        self.has_lapsed = True
        self.tally.lapses[lapse.name] += 1
        self.note(f"({lapse.name})")

    # Attention

    def chance(self, share: float) -> bool:
        return self.whim.random() < share

    def heeds(self) -> bool:
        return self._spent is not None or not self.chance(self.manner.overlooks)

    def errs(self) -> bool:
        return self.chance(self.manner.errs)

    def noise(self) -> Screen | None:
        """The latest refusal or question, if there was one and somebody heeds it."""
        noises = self.companion.noises
        if not noises:
            return None
        if not self.has_lapsed and self._spent is None:
            self.tally.needless_questions += sum(each.is_question for each in noises)
        latest = noises[-1]
        noises.clear()
        is_heeded = self.heeds()
        if self._tell:
            self._tell("(heeded)" if is_heeded else "(overlooked)")
        return latest if is_heeded else None

    def wait(self, seconds: float) -> None:
        self.companion.wait(seconds)
        if self._tell and seconds >= 4:
            self._tell(f"{seconds:.0f} s")

    # Hands

    def tap(self, card: Card | str, seat: int | None = None) -> None:
        """On that seat's pad if there are pads, and otherwise on the table's reader."""
        card = CONTROLS[card] if isinstance(card, str) else card
        if seat is None or not self.has_pads:
            self._put(card, MIDDLE)
            return
        self._put(card, NAMES[seat])
        self.companion.wait(BRUSH)
        self.companion.lift(card, NAMES[seat])

    def lay(self, card: Card, seat: int) -> None:
        """It stays on that pad until it is picked up."""
        self._lying.append((card, NAMES[seat]))
        self._put(card, NAMES[seat])

    def pick_up(self, only: Card | None = None) -> None:
        for card, pad in list(self._lying):
            if only in (None, card):
                self._lying.remove((card, pad))
                self.companion.lift(card, pad)

    def routine(self, word: str) -> None:
        self.tally.routine_inputs += self._spent is None
        self.tap(word)

    def _put(self, card: Card, reader: str) -> None:
        if self._spent is not None and self.manner.lapses(Slip.FUMBLED, self.whim):
            self.lapse(Slip.FUMBLED)
            if not self._fumble(card, reader):
                return
        self._present(card, reader)

    def _fumble(self, card: Card, reader: str) -> bool:
        """Whether they notice: the wrong name or row card, or any other is not read."""
        assert self._spent is not None
        alike = next((words for words in (ROWS, NAME_CARDS) if card.word in words), ())
        if not alike:
            self._spent.append(card)
            return True
        wrong = self.whim.choice([word for word in alike if word != card.word])
        self._present(CONTROLS[wrong], reader)
        if self.chance(self.manner.overlooks):
            return False
        if not self.screen.is_refusal:
            self._present(CONTROLS["undo"], reader)
        return True

    def _present(self, card: Card, reader: str) -> None:
        if self._spent is not None:
            self.companion.wait(MENDING_TAP)
            self._spent.append(card)
        self.companion.put(card, reader)
        if self._tell:
            self._tell(_in_a_line(card, reader, self.screen))

    # Menus

    def ask_for(self, rescue: str) -> None:
        """The release's guide has a card for each. Today's finds them in Mend."""
        if IS_RELEASE:
            self.tap(rescue.lower())
            return
        self.tap("mend")
        if not self.choose(rescue) or self.screen.menu["title"] == "Mend":
            self.leave_menus()

    def item(self, words: str) -> str | None:
        items: list[str] = self.screen.menu["items"]
        return next((item for item in items if words in item), None)

    def choose(self, words: str) -> bool:
        """Whether the open menu has such an item."""
        for _ in range(MOST_STEPS):
            if (item := self.item(words)) is None:
                return False
            index = self.screen.menu["items"].index(item)
            number = self.screen.number_of(index)
            if index == self.screen.menu["cursor"]:
                self.tap("confirm")
                return True
            if number and number <= len(ROWS):
                self.tap(ROWS[number - 1])
                return True
            self.tap("pass" if IS_RELEASE else ROWS[-1])
        return False

    def leave_menus(self) -> None:
        for _ in range(MOST_STEPS):
            if not self.screen.has_menu:
                return
            self.tap("menu")

    # What it costs

    @contextmanager
    def repairing(self) -> Iterator[None]:
        """All that is tapped within is one repair, unless one is under way already."""
        if self._spent is not None:
            yield
            return
        with self._spending() as spent:
            yield
        if spent:
            inputs = sum(card.word in CONTROLS for card in spent)
            self.tally.repair_inputs.append(inputs)
            self.tally.repair_taps.append(len(spent))
            self.note(f"[a repair of {inputs} inputs]")

    @contextmanager
    def rescuing(self) -> Iterator[None]:
        self.note("[a rescue]")
        with self._spending() as spent:
            yield
        self.has_rescued = True
        self.tally.rescue_taps += len(spent)

    @contextmanager
    def _spending(self) -> Iterator[list[Card]]:
        outer, self._spent = self._spent, []
        yield self._spent
        self._spent = outer
        self.companion.noises.clear()


def _in_a_line(card: Card, reader: str, screen: Screen) -> str:
    where = "" if reader == MIDDLE else f" on {reader}'s pad"
    if screen.has_menu:
        shown = [*screen.menu["lines"], "|", " / ".join(screen.menu["items"][:8])]
    else:
        shown = [screen.answer or screen.news, "|", screen.prompt, screen.question]
    return " ".join([f"  {card.word}{where} ->", *shown])
