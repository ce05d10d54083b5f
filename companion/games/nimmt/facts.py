"""The events, prompts and refusals of 6 nimmt!"""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.engine.events import Event, PlayersEvent, Weight
from companion.language.text import Fact

# Events


@dataclass(frozen=True)
class RowStarted(Event):
    kind = "row_started"
    weight = Weight.ASIDE
    card: int
    row: int


class PlayerNamed(PlayersEvent):
    kind = "player_named"
    weight = Weight.ECHO


@dataclass(frozen=True)
class CardEvent(Event):
    #: None while nobody has said whose card it is.
    player: str | None
    card: int

    @property
    def actor(self) -> str | None:
        return self.player


class CardPlayed(CardEvent):
    kind = "card_played"
    weight = Weight.ECHO


@dataclass(frozen=True)
class CardPlaced(CardEvent):
    kind = "card_placed"
    weight = Weight.DETAIL
    row: int

    def repeats(self, earlier: Event) -> bool:
        return earlier == CardPlayed(self.player, self.card)


@dataclass(frozen=True)
class RowTaken(PlayersEvent):
    """A player takes a row, and their card starts it anew."""

    kind = "row_taken"
    weight = Weight.MOMENT
    #: The card that took the row, and then the cards that were taken.
    card: int
    row: int
    cards: tuple[int, ...]
    heads: int

    def repeats(self, earlier: Event) -> bool:
        return earlier == CardPlayed(self.player, self.card)


class Shuffling(Event):
    kind = "shuffling"
    weight = Weight.ASIDE


class Dealt(Event):
    kind = "dealt"
    weight = Weight.ASIDE


@dataclass(frozen=True)
class RowPointedAt(CardEvent):
    kind = "row_pointed_at"
    weight = Weight.ECHO
    row: int
    heads: int


NimmtEvent = (
    RowStarted
    | PlayerNamed
    | CardPlayed
    | CardPlaced
    | RowTaken
    | Shuffling
    | Dealt
    | RowPointedAt
)


class PileOpened(PlayersEvent):
    kind = "pile_opened"
    weight = Weight.ASIDE


@dataclass(frozen=True)
class CardCounted(PlayersEvent):
    kind = "card_counted"
    weight = Weight.ASIDE
    card: int
    #: Of the whole pile, with this card.
    heads: int
    #: The player in whose pile it had been counted before.
    moved_from: str | None
    #: Whether the tricks did not give it to this player.
    differs: bool
    #: The other player to whom they gave it, if any.
    taken_by: str | None


@dataclass(frozen=True)
class PilesEntered(Event):
    kind = "piles_entered"
    weight = Weight.ASIDE
    scores: Mapping[str, int]


PilesEvent = PileOpened | CardCounted | PilesEntered

# Prompts


@dataclass(frozen=True)
class TapStartCard(Fact):
    row: int
    #: Set when the table must be told to leave the higher cards in the box.
    highest_card: int | None


@dataclass(frozen=True)
class TapYourCard(Fact):
    player: str


@dataclass(frozen=True)
class TapInAnyOrder(Fact):
    to_go: int


@dataclass(frozen=True)
class ChooseRowToTake(Fact):
    player: str | None
    card: int
    both_ends: bool


@dataclass(frozen=True)
class ChooseBetweenRows(Fact):
    player: str | None
    card: int
    rows: tuple[int, ...]


@dataclass(frozen=True)
class WhoseCard(Fact):
    card: int


class ConfirmTheDeal(Fact): ...


@dataclass(frozen=True)
class ConfirmRow(Fact):
    player: str | None
    card: int
    row: int
    heads: int


@dataclass(frozen=True)
class NameAPile(Fact):
    #: Whose pile Pass would open.
    first: str


@dataclass(frozen=True)
class TapYourPile(Fact):
    player: str
    heads: int
    #: Where the pile differs from the tricks so far.
    extra: tuple[int, ...]
    missing: tuple[int, ...]


PilesPrompt = NameAPile | TapYourPile
NimmtPrompt = (
    TapStartCard
    | TapYourCard
    | TapInAnyOrder
    | ChooseRowToTake
    | ChooseBetweenRows
    | WhoseCard
    | ConfirmTheDeal
    | ConfirmRow
)


@dataclass(frozen=True)
class Price(Fact):
    """What choosing a row would cost, in bull heads."""

    heads: int


# Refusals


class NotANimmtCard(Fact): ...


@dataclass(frozen=True)
class NotInThisGame(Fact):
    card: int
    highest_card: int


@dataclass(frozen=True)
class AlreadyPlayed(Fact):
    card: int


class NoRowToChoose(Fact): ...


class StartCardsHaveNoOwner(Fact): ...


@dataclass(frozen=True)
class HasCardInTrick(Fact):
    player: str


@dataclass(frozen=True)
class CardIsWaiting(Fact):
    card: int


class AnyOrderNeedsTogether(Fact): ...


@dataclass(frozen=True)
class ImpossibleHeads(Fact):
    heads_in_deck: int


class NoPileIsOpen(Fact): ...


class AlreadyCounting(Fact): ...


NimmtRefusal = (
    NotANimmtCard
    | NotInThisGame
    | AlreadyPlayed
    | NoRowToChoose
    | StartCardsHaveNoOwner
    | HasCardInTrick
    | CardIsWaiting
    | AnyOrderNeedsTogether
    | ImpossibleHeads
    | NoPileIsOpen
    | AlreadyCounting
)
