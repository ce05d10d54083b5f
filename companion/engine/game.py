"""What a game must offer. Rounds, totals, undo and repair are then the same for all."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from functools import cached_property
from typing import Any, Protocol, Self, TypeGuard

from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.inputs import Action, Card, Counts, Input
from companion.engine.pad_rules import PadRules
from companion.engine.prompts import Prompt
from companion.engine.refusals import OneNumberEach
from companion.engine.view import Board, Highlight
from companion.language.text import Fact, Text, Words


class Round(Protocol):
    """One round, immutable. A `Player` reaches it spelt as at the table."""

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

    def play(self, move: Input) -> tuple[Self, Events]:
        """The next state and what happened, or raise `Refused`."""

    def scores(self) -> Mapping[str, int]: ...

    def prompt(self) -> Prompt: ...

    def board(self) -> Board: ...


@dataclass(frozen=True)
class Option:
    """A choice of rules, made before the game."""

    name: str
    label: Words
    default: str | None
    allowed: tuple[str, ...] | range
    #: The values that the menu steps through. None leaves the option unset.
    offers: Mapping[str | None, Words]


#: Unset is "no", so that games from before this option keep their options.
CAREFUL = Option(
    name="careful",
    label=Text("Watch for slips"),
    default=None,
    allowed=("yes", "no"),
    offers={"yes": Text("yes"), "no": Text("no")},
)


def is_careful(options: Mapping[str, str]) -> bool:
    return options.get(CAREFUL.name) == "yes"


@dataclass(frozen=True)
class CardGroup:
    """Cards that the box counts together."""

    label: Words
    #: From a card's word to what people call it.
    cards: Mapping[str, Words]
    in_box: int
    #: The option that takes its value from how many of these are enrolled.
    counts_for: str | None = None
    #: Whether they are played face down.
    secret: bool = False

    def total_in(self, counts: Counter[str]) -> int:
        return sum(counts[word] for word in self.cards)


@dataclass(frozen=True)
class Correction:
    """Counts that a person may put right, as `word=1/2/3`."""

    word: str
    noun: Words
    menu_label: Words
    #: The counts as a board has them, in seat order.
    counted: Callable[[Any], tuple[int, ...]]


@dataclass(frozen=True)
class Inspection:
    """The word `check`: a few real cards are tapped, and compared with the board."""

    menu_label: Words
    ask: Words
    #: The cards that a board expects, in any order. None if it cannot be checked now.
    expected: Callable[[Any], frozenset[Card] | None]
    #: How to make the table match a board, given the cards that were tapped instead.
    remedy: Callable[[Any, Sequence[Card]], list[Words]]


class Agreement(IntEnum):
    """How well a round's tricks explain a count of the piles. More is better."""

    NONE = auto()
    #: They explain the piles that were tapped, but give cards to other players too.
    SO_FAR = auto()
    WHOLE = auto()


@dataclass(frozen=True)
class PileRules:
    """The word `piles`: a round is scored by the cards that each player took."""

    #: From a round, and whether it was closed, to a count that replaces it.
    count: Callable[[Any, bool], Round]
    #: From a count, and one way that its round may have gone.
    agreement: Callable[[Any, Any], Agreement]


class Ownership(Enum):
    """What decides whose card a tap is. A repair changes the owner in that way."""

    NAME = auto()
    ORDER = auto()
    WHOLE_TURN = auto()


@dataclass(frozen=True)
class Game:
    """A game's box: its seats, deck, options and rules."""

    name: str
    #: Its folder, as a package. The outputs find their parts of the game there.
    package: str
    title: Words
    seats: range
    highest_wins: bool
    options: tuple[Option, ...]
    deck: tuple[CardGroup, ...]
    #: The control cards that its rules use.
    calls: tuple[Action, ...]
    corrections: tuple[Correction, ...]
    #: Such as "Trick 3", from the number.
    turn_label: Callable[[int], Words]
    how_to_play: tuple[Words, ...]
    bgg_id: int | None
    #: From the players, the options, the round's number and the round before, to a
    #: fresh round. Refuses what cannot be dealt.
    deal: Callable[[tuple[str, ...], Mapping[str, str], int, Any], Round]
    ownership: Callable[[Mapping[str, str]], Ownership]
    #: Refuses entered totals that the game cannot produce.
    check_totals: Callable[[Sequence[int]], None]
    #: The recap's lines, from every round played and the scores of the closed ones.
    highlights: Callable[[Sequence[Any], Sequence[Mapping[str, int]]], list[Highlight]]
    #: What to do with the real cards to get from one board to another.
    moves_between: Callable[[Any, Any], list[Words]]
    pads: PadRules = field(default_factory=PadRules)
    #: Words of a careful table that the game's menu offers, with their labels.
    declarations: Mapping[Action, Words] = field(default_factory=dict)
    piles: PileRules | None = None
    inspection: Inspection | None = None
    has_negative_scores: bool = True
    #: From the options: whether cards that brush the reader would begin a game.
    begins_with_any_card: Callable[[Mapping[str, str]], bool] = lambda _options: False
    #: What a careful table asks about a move in a round, before the move counts.
    doubt: Callable[[Any, Input], Fact | None] | None = None

    @cached_property
    def cards(self) -> dict[str, Words]:
        return cards_of(self.deck)

    @cached_property
    def secret_cards(self) -> frozenset[Action]:
        hidden = cards_of(group for group in self.deck if group.secret)
        return frozenset(map(Card, hidden))

    @property
    def has_secrets(self) -> bool:
        return bool(self.secret_cards)

    def has_card(self, action: Action) -> TypeGuard[Card]:
        return isinstance(action, Card) and action.face in self.cards


def cards_of(groups: Iterable[CardGroup]) -> dict[str, Words]:
    return {word: label for group in groups for word, label in group.cards.items()}


def one_number_each(counts: Counts, seated: tuple[str, ...]) -> dict[str, int]:
    if len(counts.numbers) != len(seated):
        raise Refused(OneNumberEach(counts.of, seated))
    return dict(zip(seated, counts.numbers, strict=True))
