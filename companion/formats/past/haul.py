"""What a file of past games came to."""

from collections import defaultdict
from dataclasses import dataclass, field

from companion.engine.errors import BadInput
from companion.language.text import Text, Words
from companion.storage.past_games import PastGame

MOST_GAMES = 20_000
OTHER_GAMES = Text("plays of other games")


@dataclass
class Haul:
    """What one file of past games gave, and what in it was passed over."""

    #: In the order in which they were played, as far as that is known.
    games: list[PastGame] = field(default_factory=list)
    #: From a reason to the lines, dates or numbers that it applies to.
    passed_over: dict[Words, list[str]] = field(
        default_factory=lambda: defaultdict(list)
    )

    def add(self, game: PastGame) -> None:
        if len(self.games) >= MOST_GAMES:
            raise BadInput(f"It has more than {MOST_GAMES:,} games. Split the file.")
        self.games.append(game)

    def pass_over(self, reason: Words, place: object) -> None:
        self.passed_over[reason].append(str(place))

    def sort_by_date(self) -> None:
        self.games.sort(key=lambda game: game.started)
