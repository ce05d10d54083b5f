"""The events, prompts and refusals of a computer's seat. None names a secret card."""

from dataclasses import dataclass

from companion.engine.events import PlayersEvent, Weight
from companion.language.text import (
    Fact,
    Joint,
    Listed,
    Name,
    Plural,
    Text,
    Words,
    all_of,
    brief,
    sentence,
    sentences,
    with_commas,
)


@dataclass(frozen=True)
class CardDealt(PlayersEvent):
    kind = "card_dealt"
    weight = Weight.ASIDE
    place: int


@dataclass(frozen=True)
class PlacesEvent(PlayersEvent):
    """Something that a person must do with the cards on a computer's mat."""

    weight = Weight.ASIDE
    places: tuple[int, ...]


@dataclass(frozen=True)
class PlacesChosen(PlacesEvent):
    kind = "places_chosen"


@dataclass(frozen=True)
class PlacesRefilled(PlacesEvent):
    kind = "places_refilled"


@dataclass(frozen=True)
class PlacesEmptied(PlacesEvent):
    kind = "places_emptied"


class HandForgotten(PlayersEvent):
    kind = "hand_forgotten"
    weight = Weight.ASIDE


@dataclass(frozen=True)
class Remarked(PlayersEvent):
    kind = "remarked"
    weight = Weight.ASIDE
    remark: Words


@dataclass(frozen=True)
class DealToPlace(Fact):
    player: str
    place: int


@dataclass(frozen=True)
class Thinking(Fact):
    player: str


@dataclass(frozen=True)
class MoveCardsFirst(Fact):
    """A prompt, after what is to be done on the computers' mats."""

    errands: tuple[PlayersEvent, ...]
    then: Fact

    @property
    def in_fewest_words(self) -> Words:
        """Only the places to push forward, if there are any: "Robo #3, Chip #1/4"."""
        places = [
            Text(
                "{player} #{places}",
                player=Name(errand.player),
                places=Listed(errand.places, Joint.SLASH),
            )
            for errand in self.errands
            if isinstance(errand, PlacesChosen)
        ]
        return with_commas(places) if places else brief(self.then)


@dataclass(frozen=True)
class InComputersHand(Fact):
    player: str


@dataclass(frozen=True)
class NotForThatHand(Fact):
    player: str


@dataclass(frozen=True)
class DecidesForItself(Fact):
    player: str


@dataclass(frozen=True)
class NoComputerPlays(Fact):
    game: Words


class NeedsEveryTap(Fact): ...


class NeedsAPerson(Fact): ...


@sentence.register
def _card_dealt(event: CardDealt) -> Words:
    return Text(
        "That card goes on {player}'s place {place}.",
        player=Name(event.player),
        place=event.place,
    )


@brief.register
def _card_dealt_is_in_the_prompt(_event: CardDealt) -> Words:
    return ""


@sentence.register
def _places_chosen(event: PlacesChosen) -> Words:
    return Plural(
        "Push {player}'s place {places} forward.",
        "Push {player}'s places {places} forward.",
        len(event.places),
        player=Name(event.player),
        places=all_of(event.places),
    )


@brief.register
def _places_chosen_in_brief(event: PlacesChosen) -> Words:
    return Plural(
        "{player} plays place {places}.",
        "{player} plays places {places}.",
        len(event.places),
        player=Name(event.player),
        places=all_of(event.places),
    )


@sentence.register
def _places_refilled(event: PlacesRefilled) -> Words:
    return Plural(
        "{player}'s card goes back to place {places}.",
        "{player}'s cards go back to places {places}.",
        len(event.places),
        player=Name(event.player),
        places=all_of(event.places),
    )


@sentence.register
def _places_emptied(event: PlacesEmptied) -> Words:
    return Plural(
        "Put the card on {player}'s place {places} back on the pile.",
        "Put the cards on {player}'s places {places} back on the pile.",
        len(event.places),
        player=Name(event.player),
        places=all_of(event.places),
    )


@sentence.register
def _hand_forgotten(event: HandForgotten) -> Words:
    return Text("Pick up all of {player}'s cards, unseen.", player=Name(event.player))


@sentence.register
def _remarked(event: Remarked) -> Words:
    return Text('{player}: "{remark}"', player=Name(event.player), remark=event.remark)


@sentence.register
def _deal_to_place(prompt: DealToPlace) -> Words:
    return Text(
        "Tap a card for {player} face down, and lay it on place {place}.",
        player=Name(prompt.player),
        place=prompt.place,
    )


@brief.register
def _deal_to_place_in_brief(prompt: DealToPlace) -> Words:
    return Text(
        "For {player}: place {place}", player=Name(prompt.player), place=prompt.place
    )


@sentence.register
def _thinking(prompt: Thinking) -> Words:
    return Text("{player} is thinking.", player=Name(prompt.player))


@sentence.register
def _move_cards_first(prompt: MoveCardsFirst) -> Words:
    return sentences(*prompt.errands, prompt.then)


@brief.register
def _move_cards_first_in_brief(prompt: MoveCardsFirst) -> Words:
    if isinstance(prompt.then, DealToPlace):
        return brief(prompt.then)  # two kinds of place would be one too many
    return sentences(*map(brief, prompt.errands), brief(prompt.then))


@sentence.register
def _in_computers_hand(refusal: InComputersHand) -> Words:
    return Text(
        "That card is counted in {player}'s hand, and needs no second tap. "
        "If it was not on that mat, the deal was misread.",
        player=Name(refusal.player),
    )


@sentence.register
def _not_for_that_hand(refusal: NotForThatHand) -> Words:
    return Text("That card cannot be in {player}'s hand.", player=Name(refusal.player))


@sentence.register
def _decides_for_itself(refusal: DecidesForItself) -> Words:
    return Text("{player} decides that without help.", player=Name(refusal.player))


@sentence.register
def _no_seat(refusal: NoComputerPlays | NeedsEveryTap | NeedsAPerson) -> Words:
    match refusal:
        case NoComputerPlays(game):
            return Text("No computer can play {game}.", game=game)
        case NeedsEveryTap():
            return Text(
                "A computer must see every card that is played. "
                "Choose the scoring that taps them all."
            )
        case NeedsAPerson():
            return Text("At least one seat must be a person's.")
