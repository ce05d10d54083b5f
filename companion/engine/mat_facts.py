"""The events, prompts and refusals of laying cards on mats. None holds a card."""

from dataclasses import dataclass

from companion.engine.events import Event, PlayersEvent, Weight
from companion.language.text import (
    Fact,
    Name,
    Plural,
    Text,
    Words,
    all_of,
    brief,
    sentence,
    sentences,
)


@dataclass(frozen=True)
class CardLaid(PlayersEvent):
    kind = "card_laid"
    weight = Weight.ECHO
    #: Whether it takes the place of another.
    replaces: bool


class CardLifted(PlayersEvent):
    kind = "card_lifted"
    weight = Weight.ECHO


@dataclass(frozen=True)
class CardsReturned(Event):
    kind = "cards_returned"
    weight = Weight.MOMENT
    players: tuple[str, ...]


@dataclass(frozen=True)
class LayYourCards(Fact):
    players: tuple[str, ...]
    is_everyone: bool
    #: The next of those who have no pad that works.
    tapping: str | None = None


class AllHaveLaid(Fact): ...


@dataclass(frozen=True)
class CannotBeLaid(Fact):
    player: str


class NotAllHaveLaid(Fact): ...


@sentence.register
def _event(event: CardLaid | CardLifted | CardsReturned) -> Words:
    match event:
        case CardLaid(player, replaces=False):
            return Text("{player} has laid a card.", player=Name(player))
        case CardLaid(player):
            return Text("{player} has laid another card instead.", player=Name(player))
        case CardLifted(player):
            return Text("{player} has taken the card back.", player=Name(player))
        case CardsReturned(players):
            return Plural(
                "The card of {players} is in play already. Lay another.",
                "The cards of {players} are in play already. Lay them anew.",
                len(players),
                players=all_of(map(Name, players)),
            )


@sentence.register
def _prompt(prompt: LayYourCards | AllHaveLaid) -> Words:
    match prompt:
        case LayYourCards(is_everyone=True):
            return Text("Everyone, lay a card face down.")
        case LayYourCards(players, tapping=tapping):
            lay = Plural(
                "{players}, lay your card face down.",
                "{players}, lay your cards face down.",
                len(players),
                players=all_of(map(Name, players)),
            )
            tap = Text(
                "{player}, tap your card face down on the table's reader.",
                player=Name(tapping or ""),
            )
            return sentences(lay if players else None, tap if tapping else None)
        case AllHaveLaid():
            return Text("All have laid. Turn the cards up.")


@sentence.register
def _refusal(reason: CannotBeLaid | NotAllHaveLaid) -> Words:
    match reason:
        case CannotBeLaid(player):
            return Text(
                "{player}, that card cannot be played now. Lay another.",
                player=Name(player),
            )
        case NotAllHaveLaid():
            return Text("Not everyone has laid a card yet.")


@brief.register
def _in_brief(fact: CardLaid | LayYourCards | AllHaveLaid) -> Words:
    match fact:
        case CardLaid(player):
            return Text("{player} has laid", player=Name(player))
        case LayYourCards(is_everyone=True):
            return Text("Lay your cards")
        case LayYourCards(tapping=str(player)) | LayYourCards(players=(player,)):
            return Text("{player}'s card", player=Name(player))
        case LayYourCards(players):
            return Plural("{count} card to go", "{count} cards to go", len(players))
        case AllHaveLaid():
            return Text("Turn up!")
