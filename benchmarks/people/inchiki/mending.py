"""What people do when the screen and the table differ, as the players' guide says."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import Any

from benchmarks.people.companion import IS_RELEASE, NAMES, Card, Screen
from benchmarks.people.inchiki.cloth import INSTRUCTIONS, Cloth, Turn
from benchmarks.people.manners import CHECKS_OWN_SCORE, MEMORY
from benchmarks.people.party import Party

ATTEMPTS = 2
BRUSHED = "Did a discarded card only brush the reader?"


class Menders:
    """They know their hands, and the latest turns."""

    def __init__(self, party: Party, cloth: Cloth, number: int) -> None:
        self.party, self.cloth, self.round = party, cloth, number
        self.turns: deque[Turn] = deque(maxlen=MEMORY)
        #: A repair takes in the rest of the turn.
        self.has_finished_turn = False
        #: How many cards of this turn they believe that they have tapped.
        self.tapped = 0

    def begin(self, turn: Turn) -> None:
        self.turns.append(turn)
        self.has_finished_turn, self.tapped = False, 0

    # What they see

    @property
    def _board(self) -> dict[str, Any]:
        return self.party.screen.board

    def _shown_seat(self) -> int:
        if self.party.screen.round < self.round:
            return (self.round - 1) % len(NAMES)
        return NAMES.index(self.party.screen.board["player"])

    def _is_mid_turn(self) -> bool:
        return self._board["instruction"] is not None

    def shown_verdict(self) -> str | None:
        """Of the turn under way, if the screen has revealed it."""
        screen = self.party.screen
        reveal = screen.board["reveal"]
        if screen.round != self.round or not reveal:
            return None
        if reveal["player"] != NAMES[self.turns[-1].seat]:
            return None
        return str(reveal["verdict"].value)

    def turn_agrees(self) -> bool:
        turn = self.turns[-1]
        if not turn.cards:
            is_next = self._shown_seat() == turn.judge and not self._is_mid_turn()
            return is_next and not self.shown_verdict()
        if self.shown_verdict() != turn.verdict:
            return False
        shown = self.party.screen.board["reveal"]["cards"]
        return sorted(shown) == sorted(card.word for card in turn.cards)

    def agrees(self) -> bool:
        return self.turn_agrees() and not self._miscounted(NAMES)

    def _miscounted(self, among: Sequence[str]) -> list[str]:
        shown, real = self.party.screen.board["hands"], self.cloth.counts()
        if self.party.screen.round != self.round:
            return []
        return [name for name in among if shown[name] != real[name]]

    # What they do

    def respond(self, noise: Screen, meant: Card | str | None) -> None:
        """`meant` is None if nobody meant to tap anything."""
        with self.party.repairing():
            if not self._answer(noise, meant):
                self.put_right()

    def _answer(self, noise: Screen, meant: Card | str | None) -> bool:
        """Whether they could. If not, they look for what is wrong."""
        party, turn = self.party, self.turns[-1]
        has_all_down = self._board["face_down"] == len(turn.cards)
        if BRUSHED in noise.question and not noise.is_refusal:
            if (meant is None) != party.errs():
                party.tap("confirm")
                self._accept()
            return True
        if "Is the hand really empty?" in f"{noise.answer} {noise.question}":
            if meant == "win" and (has_all_down or self.shown_verdict()):
                party.tap("confirm")
                return True
            return False
        if "pass before this" in noise.question and not noise.is_refusal:
            return self._say_whether_passed(noise.question)
        # These two are sentences of release af92ad1.
        if "If it is being played, tap it again" in noise.answer:
            if (meant is None) == party.errs():
                party.tap(meant or self.cloth.discards[-1], turn.seat)
            return True
        if "say Win again" in noise.answer and has_all_down:
            party.tap("win")
            return True
        return meant is None

    def _say_whether_passed(self, question: str) -> bool:
        """Whether the screen then has the right player."""
        *earlier, turn = self.turns
        passed = [NAMES[each.seat] for each in earlier[-1:] if not each.cards]
        if any(name in question for name in passed) != self.party.errs():
            self.party.tap("confirm")
            self._accept()
        return self._shown_seat() == turn.seat

    def _accept(self) -> None:
        self.party.choose("Yes: it is for the repair")
        self.party.choose("One more of these was played")
        self.party.choose("Yes, mend it")
        if not self.party.item("Done"):  # the next card closes that notice
            self.party.leave_menus()

    def glance(self, seat: int) -> None:
        """The next player compares their hand with the screen."""
        if self.turn_agrees() and (names := self._miscounted([NAMES[seat]])):
            with self.party.repairing():
                self._count_hands(names)

    def put_right(self) -> None:
        self.has_finished_turn = True
        with self.party.repairing():
            self._mend_the_reveal()
            for _ in range(ATTEMPTS):
                if not self.turn_agrees():
                    self._tap_turn_anew()

    def _mend_the_reveal(self) -> None:
        """The guide's short ways, for one unread card and for a call on the last."""
        party, turn = self.party, self.turns[-1]
        if self.shown_verdict() in (None, "win", "false_win"):
            return
        shown = Counter(party.screen.board["reveal"]["cards"])
        real = Counter(card.word for card in turn.cards)
        if shown == real and turn.ending == "win" and not IS_RELEASE:
            self._insist("win", None)
        elif shown > real and BRUSHED in party.screen.question:
            party.tap("confirm")
            self._accept()
        elif shown <= real and (real - shown).total() == 1 and turn.ending != "win":
            party.tap("mend")
            party.tap(next(card for card in turn.cards if card.word in real - shown))
            self._accept()

    def _tap_turn_anew(self, recounting: Sequence[str] = ()) -> None:
        party, turn = self.party, self.turns[-1]
        party.leave_menus()
        if party.screen.round < self.round and "Confirm" in party.screen.prompt:
            party.tap("confirm")
        if party.screen.round > self.round:
            party.ask_for("Again")
        # The count of a hand decides when a plain table turns the last cards up.
        ended_wrongly = self.shown_verdict() in ("win", "false_win")
        if turn.ending == "win" or ended_wrongly:
            recounting = [*recounting, NAMES[turn.seat]]
        if not recounting and self._shown_seat() == turn.seat:
            self._complete(turn)
            return
        self._reach(turn)
        if names := self._miscounted(sorted(set(recounting))):
            self._count_hands(names)
        self._complete(turn)

    def _reach(self, turn: Turn) -> None:
        """Bring the screen to the start of that turn."""
        party = self.party
        for before in list(self.turns)[:-1]:
            if self._shown_seat() == before.seat:
                self._complete(before)
        if self._is_mid_turn():
            party.ask_for("Again")
        if self._shown_seat() == turn.judge:
            party.ask_for("Again")
        if self._shown_seat() == turn.seat:
            return
        with party.rescuing():
            for _ in NAMES:
                if self._shown_seat() != turn.seat:
                    party.tap(INSTRUCTIONS[0])
                    party.tap("pass")
            self._count_hands(self._miscounted(NAMES))

    def _complete(self, turn: Turn) -> None:
        """Tap what the screen lacks of it, or all of it anew."""
        party, board = self.party, self._board
        tapped = self.tapped if turn is self.turns[-1] else len(turn.cards)
        is_whole = board["face_down"] in (0, tapped)
        if self._is_mid_turn() and not (
            board["instruction"] == turn.number and is_whole
        ):
            party.ask_for("Again")
        if not self._is_mid_turn():
            party.tap(turn.instruction)
        for card in turn.cards[self._board["face_down"] :]:
            self._insist(card, turn.seat)
        if self._is_mid_turn():
            self._insist(turn.ending, None)

    def _insist(self, card: Card | str, seat: int | None) -> None:
        self.party.companion.noises.clear()
        self.party.tap(card, seat)
        if noise := self.party.noise():
            self._answer(noise, card)

    def _count_hands(self, names: Sequence[str]) -> None:
        party = self.party
        if not names:
            return
        if "name card" not in party.screen.prompt:
            party.tap("mend")
        for name in names:
            party.tap(f"@{name}")
            for card in self.cloth.hands[NAMES.index(name)]:
                party.tap(card)
        party.tap("confirm")
        party.leave_menus()

    def settle_scores(self, confirms: bool) -> None:
        """Each loser may compare their hand with the screen, above all when asked."""
        party, winner = self.party, NAMES[self.turns[-1].seat]
        if not self.turn_agrees():
            with party.rescuing():
                self._tap_turn_anew(recounting=NAMES)
        is_asked = confirms and "Confirm" in party.screen.prompt
        checking = [
            name
            for name in NAMES
            if party.chance(CHECKS_OWN_SCORE)
            or (is_asked and party.heeds() and not party.errs())
        ]
        with party.repairing():
            for _ in range(ATTEMPTS):
                names = [name for name in self._miscounted(checking) if name != winner]
                if names and "name card" in party.screen.prompt:
                    self._count_hands(names)
                elif names:
                    self._tap_turn_anew(recounting=names)
        if confirms and "Confirm" in party.screen.prompt:
            party.routine("confirm")
