"""What a game must offer. Rounds, totals, undo and repair are then the same for all."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Protocol, Self

from companion.engine.view import Board, Happening, Highlight, Prompt


class Refused(Exception):
    """An input that the rules do not allow now. The message says why, and what to do."""


@dataclass(frozen=True, slots=True)
class Move:
    word: str
    #: The tag that was read, if the word came from one.
    uid: str | None = None


class Round(Protocol):
    """One round, immutable. `@Name` words reach it with the name spelt as in `players`."""

    @property
    def begun(self) -> bool: ...

    @property
    def over(self) -> bool: ...

    @property
    def turns_done(self) -> int:
        """Tricks or turns completed."""

    @property
    def face_down(self) -> int:
        """How many cards are secret now."""

    @property
    def entered(self) -> bool:
        """Whether a person corrected a count in it."""

    def play(self, move: Move) -> tuple[Self, tuple[Happening, ...]]:
        """The next state and what happened, or raise `Refused`."""

    def scores(self) -> Mapping[str, int]: ...

    def prompt(self) -> Prompt: ...

    def board(self) -> Board: ...


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    default: str | None
    allowed: tuple[str, ...] | range
    #: What the set-up screen steps through, with a label for each. None leaves the option out.
    offers: Mapping[str | None, str]


@dataclass(frozen=True)
class CardGroup:
    """Cards that the box counts together."""

    label: str
    #: Word to what people call the card.
    cards: Mapping[str, str]
    in_box: int
    #: The option that takes its value from how many of these are enrolled.
    counts_for: str | None = None
    #: Whether they are played face down.
    secret: bool = False

    def total_in(self, counts: Counter[str]) -> int:
        return sum(counts[word] for word in self.cards)


def cards_of(groups: Iterable[CardGroup]) -> dict[str, str]:
    return {word: label for group in groups for word, label in group.cards.items()}


def is_secret_in(groups: Iterable[CardGroup], word: str) -> bool:
    return any(group.secret and word in group.cards for group in groups)


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    seats: range
    highest_wins: bool
    options: tuple[Option, ...]
    deck: tuple[CardGroup, ...]
    #: Its words that are not cards.
    calls: tuple[str, ...]
    #: Counts that a person may correct, as `word=1/2/3`, with a label for each word.
    corrections: Mapping[str, str]
    turn_name: str
    how_to_play: tuple[str, ...]
    bgg_id: int | None
    #: (players, options, round number, the round before) to a fresh round. Refuses what cannot be dealt.
    deal: Callable[[tuple[str, ...], Mapping[str, str], int, Any], Round]
    #: What decides whose card a tap is, under these options. A repair changes the owner in that way.
    owned_by: Callable[[Mapping[str, str]], Literal["name", "order", "whole turn"]]
    #: Refuses typed round totals that the game cannot produce.
    check_totals: Callable[[Sequence[int]], None]
    #: The recap's lines, from every round played and the scores of those that are closed.
    highlights: Callable[[Sequence[Any], Sequence[Mapping[str, int]]], list[Highlight]]
    #: What to do with the real cards to get from one board to another.
    moves_between: Callable[[Any, Any], list[str]]

    @property
    def has_secrets(self) -> bool:
        return any(group.secret for group in self.deck)

    @cached_property
    def cards(self) -> dict[str, str]:
        return cards_of(self.deck)

    def is_secret(self, word: str) -> bool:
        return is_secret_in(self.deck, word)
