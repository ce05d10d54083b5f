"""The one way to say which card is meant, when its sticker cannot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.game import CardGroup
from companion.engine.inputs import Card, Input, Row
from companion.engine.notation import tidy
from companion.games.decks import DECKS, Deck
from companion.language.text import Text, Words, one_of
from companion.menus.dialogs import Choose
from companion.menus.entry.ask_number import AskNumber
from companion.menus.entry.keypad import Cap
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import GROUP, Menu
from companion.state.commands import Ask, Close, Command, MoveCursor, Several
from companion.state.table_state import TableState, holds_secrets

WHICH_CARD = Text("Which card is it?")

#: Carried out once the asking pages have closed. If it refuses, they stay.
Then = Callable[[Card], Command]


def ask_card(
    table: TableState, title: Words, then: Then, question: Words = WHICH_CARD
) -> Command:
    """Any card of the game on the table: tapped, typed, or given with row cards."""
    return Open(card_page(DECKS[table.match.setup.game.name], title, question, then))


def card_page(
    deck: Deck,
    title: Words,
    question: Words,
    then: Then,
    *,
    others: Sequence[Entry] = (),
    is_for_a_sticker: bool = False,
) -> Page:
    """`others` are further answers, beside the deck's cards."""
    if not deck.is_numbered:
        return ChooseCard(deck, title, question, then, others)
    numbers = [int(word) for word in deck.cards]
    return AskCardNumber(
        title=title,
        question=question,
        allowed=range(min(numbers), max(numbers) + 1),
        then=lambda number: then(Card(str(number))),
        start=None,
        others=others,
        takes_taps=not is_for_a_sticker,
    )


@dataclass(frozen=True, kw_only=True)
class AskCardNumber(AskNumber):
    """A card by its digits. It needs no Confirm once no further digit could follow."""

    others: Sequence[Entry]
    #: No other card has a sticker's number, so a card that is tapped is no answer.
    takes_taps: bool

    def menu(self, table: TableState) -> Menu:
        how = Text("Two row cards or buttons make a digit.")
        menu = self.keypad_menu(how, ask=Text("The card"))
        return replace(menu, asks_for_secret=table.uses_mats)

    def other_entries(self) -> list[Entry]:
        return list(self.others)

    def on_input(self, table: TableState, given: Input) -> Command | None:
        is_a_tapped_card = given.origin.uid and not isinstance(given.action, Row)
        if is_a_tapped_card and not self.takes_taps:
            return None
        return super().on_input(table, given)

    def pressed(self, cap: Cap) -> Command:
        number = int(self.after(cap).entered)
        if number * 10 > self.allowed[-1]:
            return self.give(number)
        return super().pressed(cap)


@dataclass(frozen=True)
class ChooseCard(Page):
    """A card of a deck of kinds. Another card of the same kind answers too."""

    deck: Deck
    title: Words
    question: Words
    then: Then
    others: Sequence[Entry]

    def menu(self, table: TableState) -> Menu:
        how = Text("Tap another card of the same kind, type it, or choose.")
        return Menu(
            self.title,
            self.question,
            (how,),
            ask=Text("The card"),
            asks_for_secret=any(group.secret for group in self.deck.groups),
        )

    def entries(self, table: TableState) -> list[Entry]:
        groups = [self._entry_for(table, group) for group in self.deck.groups]
        return [*groups, *self.others, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if uid := given.origin.uid:
            tags = table.tags.with_uid(uid)
            words = [tag.word for tag in tags if tag.deck == self.deck.name]
        elif isinstance(given.action, Card):
            words = [given.action.face]
        else:
            return None
        return next(
            (self._give(word) for word in words if word in self.deck.cards), None
        )

    def on_text(self, table: TableState, line: str) -> Command | None:
        if tidy(line) not in self.deck.cards:
            raise Refused(
                Text(
                    "That is not a card of {game}. Type it again.", game=self.deck.title
                )
            )
        return self._give(tidy(line))

    def _entry_for(self, table: TableState, group: CardGroup) -> Entry:
        if group.secret and holds_secrets(table.game):
            label = Text("One of the {cards}, in secret", cards=group.label)
            return Entry(
                label, Open(SecretPresses(self.title, group, self._from_above))
            )
        cards = [
            Entry(name, partial(self._from_above, word))
            for word, name in group.cards.items()
        ]
        listing = Choose(Menu(self.title, self.question), cards)
        return Entry(Text("One of the {cards}", cards=group.label), Open(listing))

    def _from_above(self, word: str) -> Command:
        return Several(Close(), self._give(word))

    def _give(self, word: str) -> Command:
        return Several(Close(), self.then(Card(word)))


@dataclass(frozen=True)
class SecretPresses(Page):
    """Two presses name a card, and the screen answers every pair alike."""

    title: Words
    group: CardGroup
    give: Callable[[str], Command]
    #: The cards that the first press has left in question.
    among: Sequence[str] | None = None

    def menu(self, table: TableState) -> Menu:
        how = Text("Hide your hand. Use two row buttons, or two row cards face down.")
        big = Text("Second press") if self.among else Text("First press")
        return Menu(self.title, big, (how,), asks_for_secret=True)

    def entries(self, table: TableState) -> list[Entry]:
        """Each choice stands for several cards, at either press."""
        words = list(self.group.cards)
        if self.among is None:
            parts = [
                words[first : first + GROUP] for first in range(0, len(words), GROUP)
            ]
            return [self._entry(part, self._showing(part)) for part in parts]
        return [
            self._entry(words[place::GROUP], partial(self._second, self.among, place))
            for place in range(GROUP)
        ]

    def _entry(self, words: list[str], does: Command | Callable[[], Command]) -> Entry:
        return Entry(one_of(self.group.cards[word] for word in words), does)

    def _showing(self, among: Sequence[str] | None) -> Command:
        # The arrow goes back to the top, or it would show which was pressed.
        return Several(Swap(replace(self, among=among)), MoveCursor(0))

    def _second(self, among: Sequence[str], place: int) -> Command:
        if place < len(among):
            return self.give(among[place])
        again = Ask(Text("No card has those two presses. Start again."))
        return Several(self._showing(None), again)
