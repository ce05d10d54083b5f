"""Mending: the way in, entering counts by hand, and joining or leaving."""

import re
from functools import partial

from companion.engine.contract import Move, Refused
from companion.engine.names import clean_name, find_name
from companion.engine.repair import Repair
from companion.engine.words import tidy
from companion.menus.desk import Desk, Entry, Page
from companion.menus.new_game import guest_name, known_names
from companion.menus.repair import TapList
from companion.menus.simple import Choose
from companion.scene.scene import Menu


def mend(desk: Desk) -> Page:
    def enter(label: str, word: str) -> Entry:
        return Entry(label, lambda: desk.open(EnterCounts(desk, label, word)))

    entries = [
        Entry(
            "Mend a tap",
            lambda: desk.open(TapList(desk, Repair.of(desk.playing.timeline.step))),
            "mend",
        ),
        enter("Close this round by typing its totals", "totals"),
        *(
            enter(label, word)
            for word, label in desk.match.setup.game.corrections.items()
        ),
        Entry("Someone joins or leaves", lambda: desk.open(Reseat(desk))),
    ]
    return Choose(desk, Menu("Mend", "What is wrong?"), entries)


class EnterCounts(Page):
    def __init__(self, desk: Desk, title: str, word: str) -> None:
        super().__init__(desk)
        if desk.match.round.face_down:
            raise Refused("Cards are face down. Make the call or undo them first.")
        self._title, self._word = title, word

    def menu(self) -> Menu:
        match = self.desk.match
        lines = (
            f"Round {match.round_number}. Type a number for each player, in this order:",
            ", ".join(match.seated),
        )
        return Menu(self._title, lines=lines, ask="Numbers, with spaces between")

    def on_text(self, line: str) -> bool:
        if has_numbers := bool(re.match(r"[-+]?[0-9]", tidy(line))):
            self.desk.play(
                f"{self._word}="
                + "/".join(map(tidy, re.findall(r"[^\s,;/，、]+", line)))
            )
        return has_numbers


class Reseat(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        if desk.match.round.begun:
            raise Refused(
                "Players join or leave between rounds. Finish this one first."
            )

    def menu(self) -> Menu:
        return Menu(
            "Join or leave",
            lines=("Choose, tap a name card, or type a name.",),
            ask="A name",
        )

    def entries(self) -> list[Entry]:
        seated = self.desk.match.seated
        newcomers = [
            name for name in known_names(self.desk) if not find_name(name, seated)
        ]
        return [
            *(
                Entry(f"{name} leaves", partial(self.desk.play, f"leave={name}"))
                for name in seated
            ),
            *(
                Entry(f"{name} joins", partial(self._choose_seat, name))
                for name in [*newcomers, guest_name(seated)]
            ),
            *super().entries(),
        ]

    def on_word(self, word: str) -> bool:
        if word.startswith("@"):
            self._choose_seat(word[1:])
        return word.startswith("@")

    def on_text(self, line: str) -> bool:
        if is_name := not line.startswith("@") and not tidy(line).isdigit():
            self._choose_seat(line.strip())
        return is_name

    def _choose_seat(self, text: str) -> None:
        name, seated = clean_name(text), self.desk.match.seated
        self.desk.match.play(
            Move(f"join={name}")
        )  # refuse now, not after the seat is chosen
        entries = [
            Entry(f"After {other}", partial(self.desk.play, f"join{seat}={name}"))
            for seat, other in enumerate(seated, start=2)
        ]
        self.desk.open(Choose(self.desk, Menu(f"{name} joins", "Which seat?"), entries))
