"""What the people know of a round, and how it compares with the screen."""

from dataclasses import dataclass, field

from benchmarks.people.companion import NAMES, Screen
from benchmarks.people.manners import MEMORY
from benchmarks.people.nimmt.cloth import Cloth

#: From a player's name to the card.
Plays = dict[str, int]


@dataclass
class Memory:
    """The real table, and the latest tricks."""

    #: The round's number on the screen.
    round: int
    start: list[int]
    cloth: Cloth
    #: The number of the trick that was revealed last.
    trick: int = 0
    tricks: dict[int, Plays] = field(default_factory=dict)
    #: For each card that was too low, the row that was picked up, from 0.
    choices: dict[int, int] = field(default_factory=dict)

    def reveal(self, cards: list[int]) -> None:
        self.trick += 1
        self.tricks[self.trick] = dict(zip(NAMES, cards, strict=True))
        self.tricks.pop(self.trick - MEMORY, None)

    def owner_of(self, card: int) -> str | None:
        plays = (play for trick in self.tricks.values() for play in trick.items())
        return next((name for name, played in plays if played == card), None)

    def shown_trick(self, screen: Screen) -> tuple[int, Plays]:
        if screen.round != self.round:
            return 0, {}
        plays = {play["player"]: play["card"] for play in screen.board["trick"]}
        return screen.board["trick_number"], plays

    def shown_rows(self, screen: Screen) -> list[list[int]]:
        if screen.round != self.round:
            return []
        return [row for row in screen.board["rows"] if row]

    def trick_agrees(self, screen: Screen) -> bool:
        if not self.trick:
            return self.start_agrees(screen)
        is_shown = self.shown_trick(screen) == (self.trick, self.tricks[self.trick])
        is_placed = not screen.board["choosing"] and not self.took_another_row(screen)
        return is_shown and is_placed

    def took_another_row(self, screen: Screen) -> bool:
        return any(
            play["row"] not in (None, self.choices[play["card"]] + 1)
            for play in screen.board["trick"]
            if play["card"] in self.choices
        )

    def start_agrees(self, screen: Screen) -> bool:
        return self.shown_rows(screen) == [[card] for card in self.start]

    def agrees(self, screen: Screen) -> bool:
        return self.trick_agrees(screen) and self.shown_rows(screen) == self.cloth.rows
