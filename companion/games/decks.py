"""The decks that tags belong to: one for each game, and one of control cards and name cards."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.engine.contract import CardGroup, Refused, cards_of, is_secret_in
from companion.engine.names import clean_name
from companion.engine.phrases import excerpt, listed
from companion.engine.words import ROWS, tidy
from companion.games.registry import GAMES, find_game

#: In the order of enrolment: the first three are enough to work every menu.
CONTROLS = {
    "confirm": "Confirm",
    "pass": "Pass",
    "undo": "Undo",
    **{word: f"Row {number}" for number, word in enumerate(ROWS, start=1)},
    "cheat": "Cheating",
    "honest": "No cheating",
    "menu": "Menu",
    "newgame": "New game",
    "rematch": "Rematch",
    "redo": "Redo",
    "mend": "Mend",
    "shutdown": "Shut down",
}
STEERING = ("confirm", "pass", "undo")


@dataclass(frozen=True)
class Deck:
    name: str
    title: str
    groups: tuple[CardGroup, ...]

    @cached_property
    def cards(self) -> Mapping[str, str]:
        return cards_of(self.groups)

    @property
    def in_box(self) -> int:
        return sum(group.in_box for group in self.groups)

    @property
    def one_of_each(self) -> bool:
        return all(len(group.cards) == group.in_box for group in self.groups)

    def is_secret(self, word: str) -> bool:
        return is_secret_in(self.groups, word)

    def label(self, word: str) -> str:
        if word.startswith("@"):
            return f"the name card of {word[1:]}"
        return (
            f"the {CONTROLS[word]} card"
            if word in CONTROLS
            else f"{self.cards[word]} of {self.title}"
        )

    def word_for(self, text: str) -> str:
        """The word that a tag of this deck may carry, or raise `Refused`."""
        word = tidy(text)
        if word.startswith("@"):
            return "@" + clean_name(word[1:])
        if word in self.cards or word in CONTROLS:
            return word
        if not word:
            raise Refused("This tag has no card. Fill it in, or remove the line.")
        raise Refused(
            f"{excerpt(text)} is not a card of {self.title}. "
            f"Write a card such as {next(iter(self.cards))}, a control such as undo, or @Name."
        )


@dataclass(frozen=True)
class Tag:
    deck: str
    uid: str
    word: str
    #: It stands in for a dead sticker, and so is not one more card.
    replacement: bool = False


CONTROL_DECK = Deck(
    "controls",
    "the control cards",
    (CardGroup("control cards", CONTROLS, len(CONTROLS)),),
)
DECKS = {game.name: Deck(game.name, game.title, game.deck) for game in GAMES.values()}
DECKS[CONTROL_DECK.name] = CONTROL_DECK


def is_control(word: str) -> bool:
    """Whether a tag with this word works in every game, whichever deck holds it."""
    return word in CONTROLS or word.startswith("@")


def find_deck(text: str) -> Deck:
    try:
        return DECKS.get(tidy(text)) or DECKS[find_game(text).name]
    except Refused:
        raise Refused(
            f"There is no deck called {excerpt(text)}. Choose {listed(DECKS, 'or')}."
        ) from None
