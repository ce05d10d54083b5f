"""What everybody at the table may know. Every output is drawn from these types."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, Generic, Protocol

from typing_extensions import TypeVar

from companion.engine.computer_facts import DealToPlace
from companion.engine.events import Events
from companion.engine.levels import Level
from companion.engine.prompts import Prompt
from companion.language.text import Words


class Board(Protocol):
    """The public side of one game's table."""

    def as_json(self) -> dict[str, Any]:
        """Its keys in the view. A value that is a `Fact` is put into words."""


class _NoBoard:
    def as_json(self) -> dict[str, Any]:
        return {}


#: In the place of a board that an output has failed to show.
NO_BOARD: Board = _NoBoard()
BoardT = TypeVar("BoardT", bound=Board, default=Board, covariant=True)


@dataclass(frozen=True, slots=True)
class RoundScore:
    """What each player scored in one round."""

    scores: Mapping[str, int]
    #: Whether a person entered its totals or corrected a count.
    entered: bool


@dataclass(frozen=True)
class Highlight:
    title: Words
    text: Words


@dataclass(frozen=True)
class Recap:
    """The story of a game's scores."""

    #: Each player's total after every round.
    chart: Mapping[str, tuple[int, ...]]
    highlights: tuple[Highlight, ...]


@dataclass(frozen=True)
class View(Generic[BoardT]):
    """A game at one moment, without its secrets."""

    game: str
    title: Words
    options: Mapping[str, str]
    highest_wins: bool
    bgg_id: int | None
    #: The total that ends the game once it is passed, if the game ends that way.
    limit: int | None
    round: int
    #: From the end of a round until the next begins. `board` is still the old one.
    round_over: bool
    finished: bool
    seated: tuple[str, ...]
    rounds: Sequence[RoundScore]
    #: Everyone who has played, in seat order.
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    prompt: Prompt
    #: What led to this state. After an undo, that is old news.
    happened: Events
    board: BoardT
    #: Whether this game has secret cards, so that typing must be hidden.
    has_secrets: bool
    recap: Recap | None
    #: Who has a card face down on their mat. None in a game that lays none there.
    laid: tuple[str, ...] | None = None
    #: Whether the table stopped the game before its end.
    ended_early: bool = False
    #: Cards that were read and cannot count yet, in order. None is one face down.
    waiting: tuple[Words | None, ...] = ()
    #: With seat pads, while a trick is open: all who lay a card for it.
    laying: tuple[str, ...] = ()
    computers: Mapping[str, Level] = field(default_factory=dict)
    #: Set while the next card belongs in a computer's hand.
    dealing: DealToPlace | None = None
    #: The computer that is working out its move.
    thinking: str | None = None
    #: The places that each computer has played, and that are still face down.
    chosen: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    def points_left(self) -> dict[str, int] | None:
        """Before the limit, and negative beyond it. None in a game that has none."""
        if self.limit is None:
            return None
        return {name: self.limit - total for name, total in self.scores.items()}

    def chart(self) -> dict[str, tuple[int, ...]]:
        return running_totals(self.scores, self.rounds)

    def ranks(self) -> dict[str, int]:
        """Places from 1. Equal totals share one, and those who left come last."""
        sign = -1 if self.highest_wins else 1
        standings = {
            name: (name not in self.seated, sign * total)
            for name, total in self.scores.items()
        }
        return {
            name: 1 + sum(other < own for other in standings.values())
            for name, own in standings.items()
        }


def running_totals(
    players: Iterable[str], sheets: Sequence[RoundScore]
) -> dict[str, tuple[int, ...]]:
    return {
        name: tuple(accumulate(sheet.scores.get(name, 0) for sheet in sheets))
        for name in players
    }
