"""The decks that tags belong to: one a game, and one of control and name cards."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

from companion.engine.errors import Refused
from companion.engine.game import CardGroup, Game, cards_of
from companion.engine.inputs import CALLS, ROWS, Action, Control, Player
from companion.engine.labels import CONTROL_CARDS, caption
from companion.engine.names import clean_name
from companion.engine.notation import parse, spell, tidy
from companion.games.registry import GAMES, find_game
from companion.language.text import Name, Text, Words, excerpt, one_of

_CALL_CARDS = [call for call in CALLS.values() if call.caption]
#: These three are enough to work every menu.
STEERING = (Control.CONFIRM, Control.PASS, Control.UNDO)
_IN_ORDER: tuple[Action, ...] = (*STEERING, *ROWS, *_CALL_CARDS, *CONTROL_CARDS)
#: The control cards, by the words that their tags are stored with.
CONTROLS = {spell(card): caption(card) for card in _IN_ORDER}

_TURNED = {"0": "0", "1": "1", "6": "9", "8": "8", "9": "6"}


@dataclass(frozen=True)
class Deck:
    """Cards that are enrolled, checked, imported and exported together."""

    name: str
    title: Words
    groups: tuple[CardGroup, ...]

    @cached_property
    def cards(self) -> Mapping[str, Words]:
        return cards_of(self.groups)

    @property
    def in_box(self) -> int:
        return sum(group.in_box for group in self.groups)

    @property
    def one_of_each(self) -> bool:
        return all(len(group.cards) == group.in_box for group in self.groups)

    @property
    def is_numbered(self) -> bool:
        """Whether each card has a number of its own, so that they can be sorted."""
        return self.one_of_each and all(map(str.isdecimal, self.cards))

    def upside_down(self, word: str) -> str | None:
        """The other card that this one looks like, the wrong way round."""
        if not set(word) <= _TURNED.keys():
            return None
        twin = "".join(_TURNED[digit] for digit in reversed(word))
        return twin if twin != word and twin in self.cards else None

    def is_secret(self, word: str) -> bool:
        return any(group.secret and word in group.cards for group in self.groups)

    def face(self, word: str) -> Words:
        """The card at its shortest: its number, or else its name."""
        if isinstance(player := parse(word), Player):
            return Name(player.name)
        if word in CONTROLS:
            return CONTROLS[word]
        return word if word.isdecimal() else self.cards[word]

    def label(self, word: str) -> Words:
        """A card that this deck holds, told apart from those of other decks."""
        if isinstance(player := parse(word), Player):
            return Text("the name card of {player}", player=Name(player.name))
        if word in CONTROLS:
            return Text("the {control} card", control=CONTROLS[word])
        return Text("{card} of {game}", card=self.cards[word], game=self.title)

    def word_for(self, text: str) -> str:
        """The word that a tag of this deck may carry, or raise `Refused`."""
        word = tidy(text)
        if isinstance(player := parse(word), Player):
            return spell(Player(clean_name(player.name)))
        if word in self.cards or word in CONTROLS:
            return word
        if not word:
            raise Refused(Text("This tag has no card. Fill it in, or remove the line."))
        raise Refused(
            Text(
                "{text} is not a card of {deck}. "
                "Write a card such as {example}, a control such as undo, or @Name.",
                text=excerpt(text),
                deck=self.title,
                example=next(iter(self.cards)),
            )
        )


@dataclass(frozen=True)
class Tag:
    """A sticker, and the card that it is on."""

    deck: str
    uid: str
    word: str
    #: It stands in for a dead sticker, and so is not one more card.
    replacement: bool = False

    @property
    def action(self) -> Action:
        return parse(self.word)


def deck_of(game: Game) -> Deck:
    return Deck(game.name, game.title, game.deck)


def _everyday_controls() -> set[str]:
    """What works the menus, and what the games' rules ask people to tap."""
    actions: list[Action] = [*STEERING, *ROWS, Control.MENU, Control.MEND]
    for game in GAMES.values():
        actions += [*game.calls, *game.declarations]
    return set(map(spell, actions))


def _control_deck(title: Words, group: Words, words: Container[str]) -> Deck:
    cards = {word: label for word, label in CONTROLS.items() if word in words}
    return Deck("controls", title, (CardGroup(group, cards, len(cards)),))


CONTROL_DECK = _control_deck(
    Text("the control cards"), Text("control cards"), _everyday_controls()
)
#: Short cuts to items of the menus. They are printed and enrolled only on request.
EXTRA_CONTROLS = _control_deck(
    Text("the extra control cards"),
    Text("extra control cards"),
    CONTROLS.keys() - CONTROL_DECK.cards.keys(),
)
DECKS = {deck.name: deck for deck in (*map(deck_of, GAMES.values()), CONTROL_DECK)}


def is_control(word: str) -> bool:
    """Whether a tag with this word works in every game, whichever deck holds it."""
    return word in CONTROLS or isinstance(parse(word), Player)


def find_deck(text: str) -> Deck:
    try:
        return DECKS.get(tidy(text)) or DECKS[find_game(text).name]
    except Refused:
        raise Refused(
            Text(
                "There is no deck called {name}. Choose {decks}.",
                name=excerpt(text),
                decks=one_of(DECKS),
            )
        ) from None
