"""What a game must offer to be reviewed. It is loaded when a review is wanted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib import import_module
from typing import Generic, cast

from typing_extensions import TypeVar

from companion.engine.game import RoundT
from companion.engine.match import Match
from companion.engine.review import Review
from companion.games.registry import FOLDERS
from companion.language.text import Text, Words

FindingsT = TypeVar("FindingsT", default=object)


@dataclass(frozen=True)
class ClosedRound(Generic[RoundT]):
    """A round that is over. A review is given no other."""

    number: int
    played: RoundT
    scores: dict[str, int]


class Reviewer(Generic[RoundT, FindingsT]):
    """Studies rounds one by one, and then says what it found. As it stands: nothing.

    A game's `review` module has one as `REVIEWER`. Games are always newest first.
    """

    #: How many of the latest games `players` is given. None is all of them.
    games_remembered: int | None = None

    def study(self, closed: ClosedRound[RoundT]) -> FindingsT:
        """This may take seconds."""
        return cast(FindingsT, None)

    def review(
        self, rounds: Sequence[FindingsT], other_games: Iterable[Sequence[FindingsT]]
    ) -> Review:
        """`other_games` are loaded and studied only if they are looked at."""
        return Review(notes=(Text("This game has no review."),))

    def players(self, games: Sequence[Sequence[FindingsT]]) -> list[Words]:
        """What these games show of each player."""
        return []


def reviewer_of(game: str) -> Reviewer:
    reviewer: Reviewer = import_module(f"{FOLDERS[game]}.review").REVIEWER
    return reviewer


def closed_rounds(match: Match) -> list[ClosedRound]:
    rounds = enumerate(zip(match.played, match.closed, strict=True), start=1)
    return [
        ClosedRound(number, played, dict(sheet.scores))
        for number, (played, sheet) in rounds
    ]
