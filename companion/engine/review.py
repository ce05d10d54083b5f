"""Was it luck, or was it me? A game's review, as every output is given it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from companion.language.text import Words


@dataclass(frozen=True)
class Account:
    """Where one player's penalty points came from."""

    taken: int
    #: What the hands could expect to take, played well.
    deal: float
    choices: float

    @property
    def luck(self) -> float:
        """Above zero is bad luck."""
        return self.taken - self.deal - self.choices

    def in_whole_points(self) -> tuple[int, int, int]:
        """The deal, the choices and the luck, which still add up."""
        deal, choices = round(self.deal), round(self.choices)
        return deal, choices, self.taken - deal - choices


class Highlighting(StrEnum):
    """Why a card or a line of a sketch stands out."""

    NONE = auto()
    CHOSEN = auto()
    BEST = auto()


@dataclass(frozen=True)
class SketchedCard:
    face: int
    points: int
    highlighting: Highlighting = Highlighting.NONE
    #: A word under it, so that nothing rests on its colour.
    caption: Words = ""


@dataclass(frozen=True)
class SketchedLine:
    """Cards side by side, such as a row or a hand."""

    label: Words
    cards: tuple[SketchedCard, ...]
    note: Words = ""
    highlighting: Highlighting = Highlighting.NONE


@dataclass(frozen=True)
class ReviewedPlay:
    """One play: what its player saw, and what is to be said of it."""

    player: str
    round: int
    #: Such as "Round 2, trick 5: Ana played the 44".
    heading: Words
    #: A word or two, such as "Best play".
    verdict: Words
    why: Words
    table: tuple[SketchedLine, ...]
    hand: SketchedLine


@dataclass(frozen=True)
class Review:
    """Of rounds that are over. A game fills in the parts that it has."""

    accounts: Mapping[str, Account] = field(default_factory=dict)
    #: The gist, short enough to be said aloud.
    gist: tuple[Words, ...] = ()
    #: What else is worth reading, such as why a round is left out.
    notes: tuple[Words, ...] = ()
    turning_points: tuple[ReviewedPlay, ...] = ()
    plays: tuple[ReviewedPlay, ...] = ()
    #: For `review --json`. It may hold `Words`.
    figures: Mapping[str, Any] = field(default_factory=dict)

    def plays_of(self, player: str) -> tuple[ReviewedPlay, ...]:
        return tuple(play for play in self.plays if play.player == player)
