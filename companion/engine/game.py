"""What a game must offer. Rounds, totals, undo and repair are then the same for all."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any, Generic, Protocol, Self, TypeGuard

from typing_extensions import TypeVar

from companion.engine.computer_rules import ComputerRules
from companion.engine.errors import Refused
from companion.engine.events import Events
from companion.engine.inputs import Action, Call, Card, Counts, Input
from companion.engine.pad_rules import PadRules
from companion.engine.prompts import Prompt
from companion.engine.refusals import OneNumberEach
from companion.engine.view import Board, Highlight, RoundScore
from companion.language.text import Text, Words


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

    def makes_wait(self, action: Action) -> bool:
        """Whether that belongs to what follows an answer which is still owed."""

    def without(self, player: str) -> Self:
        """After that player has left in mid-round, or raise `Refused`."""

    def scores(self) -> Mapping[str, int]: ...

    def prompt(self) -> Prompt: ...

    def board(self) -> Board: ...


# The core serves any game, so it leaves these open. A game's folder fills them in.
RoundT = TypeVar("RoundT", bound=Round, default=Any)
BoardT = TypeVar("BoardT", bound=Board, default=Any)
OptionsT = TypeVar("OptionsT", default=Any)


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


#: Any game may offer this value of `scoring`: a round is then only its totals.
SCORE_PAD = "totals"
SCORE_PAD_LABEL = Text("a score pad: only the totals")


def is_score_pad(options: Mapping[str, str]) -> bool:
    return options.get("scoring") == SCORE_PAD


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


class Ownership(Enum):
    """What decides whose card a tap is. A repair changes the owner in that way."""

    NAME = auto()
    ORDER = auto()
    WHOLE_TURN = auto()


@dataclass(frozen=True)
class Game(Generic[RoundT, BoardT, OptionsT]):
    """A game's box: its seats, deck, options and rules."""

    name: str
    title: Words
    seats: range
    highest_wins: bool
    options: tuple[Option, ...]
    #: From their words to the game's own type. Refuses what does not go together.
    read_options: Callable[[Mapping[str, str]], OptionsT]
    deck: tuple[CardGroup, ...]
    #: The control cards that its turns are played with.
    calls: tuple[Action, ...]
    #: Such as "Trick 3", from the number.
    turn_label: Callable[[int], Words]
    how_to_play: tuple[Words, ...]
    bgg_id: int | None
    #: From the players, the options, the round's number and the round before, to a
    #: fresh round. Refuses what cannot be dealt.
    deal: Callable[[tuple[str, ...], OptionsT, int, RoundT | None], RoundT]
    ownership: Callable[[OptionsT], Ownership]
    #: Refuses entered totals that the game cannot produce.
    check_totals: Callable[[Sequence[int]], None]
    #: The recap's lines, from every round played and the scores of the closed ones.
    highlights: Callable[
        [Sequence[RoundT], Sequence[Mapping[str, int]]], list[Highlight]
    ]
    #: What to do with the real cards to get from one board to another.
    moves_between: Callable[[BoardT, BoardT], list[Words]]
    pads: PadRules[RoundT] = field(default_factory=PadRules)
    #: Calls of a careful table that have no button, with their labels in the menu.
    declarations: Mapping[Action, Words] = field(default_factory=dict)
    #: Calls that score the round anew or, between rounds, the one just ended. From
    #: that round, and its scores if it was closed, to what takes its place.
    recounts: Mapping[Call, Callable[[RoundT, RoundScore | None], RoundT]] = field(
        default_factory=dict
    )
    #: What people call each `word=1/2/3` of the game's own.
    counts: Mapping[str, Words] = field(default_factory=dict)
    has_negative_scores: bool = True
    #: None in a game that no computer can play.
    computer: ComputerRules[RoundT] | None = None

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
        raise Refused(OneNumberEach(seated))
    return dict(zip(seated, counts.numbers, strict=True))
