"""One sticker at a time: a new one in mid-game, or one that has the wrong card."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Input
from companion.games.decks import CONTROL_DECK, CONTROLS, DECKS, Deck, Tag
from companion.language.text import Text, Words
from companion.menus.dialogs import Choose
from companion.menus.enrolment.enrol import SECRETS_IN_PLAY, Enrol
from companion.menus.enrolment.enrolled import Enrolled
from companion.menus.enrolment.moving import give_tag
from companion.menus.entry.ask_card import WHICH_CARD, card_page
from companion.menus.navigation import steers
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import AssignTag, Close, CloseAll, Command, Say, Several
from companion.state.table_state import TableState, holds_secrets

NEW_STICKER, CORRECT = Text("New sticker"), Text("Correct one sticker")

#: From a deck and one of its words, to what happens once the asking pages have closed.
Named = Callable[[Deck, str], Command]


def new_sticker(table: TableState, uid: str) -> Page:
    """Asks which card an unknown tag is on, and shows the table no secret."""

    def named(deck: Deck, word: str) -> Command:
        return Several(
            AssignTag(uid, (Tag(deck.name, uid, word, replacement=True),)),
            CloseAll(),
            Say(Text("The card has its new sticker. Tap it again to play it.")),
        )

    controls = _controls(NEW_STICKER, named)
    other = Entry(Text("A control card"), Open(controls))
    deck = DECKS[table.match.setup.game.name]
    return _which_card(deck, NEW_STICKER, named, other)


@dataclass(frozen=True)
class CorrectSticker(Page):
    """Takes a tag, and asks which card it really is."""

    #: Whether a control card is the sticker too, and so does not work this page.
    takes_any_tag: bool = False

    def check(self, table: TableState) -> None:
        if holds_secrets(table.game):
            raise Refused(SECRETS_IN_PLAY)

    def menu(self, table: TableState) -> Menu:
        if self.takes_any_tag:
            return Menu(CORRECT, Text("Tap that control card"))
        return Menu(CORRECT, Text("Tap the card to correct"))

    def entries(self, table: TableState) -> list[Entry]:
        if self.takes_any_tag:
            return [BACK]
        any_tag = Swap(CorrectSticker(takes_any_tag=True))
        return [Entry(Text("It is read as a control card"), any_tag), BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if (uid := given.origin.uid) is None:
            return None
        if steers(given.action) and not self.takes_any_tag:
            return None
        named = partial(_correct, table, uid)
        tag = next(iter(table.tags.with_uid(uid)), None)
        if tag is None:
            return Several(Close(), Open(_which_deck(named)))
        deck = DECKS[tag.deck]
        news = Say(Text("Until now it is {card}.", card=deck.label(tag.word)))
        if tag.word not in deck.cards or deck is CONTROL_DECK:
            return Several(Close(), Open(_which_deck(named)), news)
        other = Entry(Text("Another deck"), Several(Close(), Open(_which_deck(named))))
        page = _which_card(deck, CORRECT, named, other)
        return Several(Close(), Open(page), news)


def _correct(table: TableState, uid: str, deck: Deck, word: str) -> Command:
    change = give_tag(table.tags, uid, deck, word)
    news = Say(Text("Now it is {card}.", card=deck.label(word)))
    asking = _ask_for(change.left_bare) if change.left_bare else Several()
    return Several(change.do, asking, news)


def _ask_for(bare: Tag) -> Command:
    """The card that the tag was taken for may have none now."""
    deck = DECKS[bare.deck]
    if not deck.one_of_each or bare.word not in deck.cards:
        return Several()
    page = Enrol.of_the_rest(deck, frozenset(deck.cards) - {bare.word})
    return Open(replace(page, ending=Enrolled(deck)))


def _which_deck(named: Named) -> Page:
    def from_above(deck: Deck, word: str) -> Command:
        return Several(Close(), named(deck, word))

    games = [
        Entry(deck.title, Open(_which_card(deck, CORRECT, from_above)))
        for deck in DECKS.values()
        if deck is not CONTROL_DECK
    ]
    controls = Open(_controls(CORRECT, from_above))
    entries = [*games, Entry(Text("A control card"), controls)]
    return Choose(Menu(CORRECT, Text("Which deck is it from?")), entries)


def _which_card(deck: Deck, title: Words, named: Named, *others: Entry) -> Page:
    return card_page(
        deck,
        title,
        WHICH_CARD,
        lambda card: named(deck, card.face),
        others=others,
        is_for_a_sticker=True,
    )


def _controls(title: Words, named: Named) -> Page:
    def choose(word: str) -> Command:
        return Several(Close(), named(CONTROL_DECK, word))

    everyday_first = {**CONTROL_DECK.cards, **CONTROLS}
    entries = [
        Entry(label, partial(choose, word)) for word, label in everyday_first.items()
    ]
    return Choose(Menu(title, WHICH_CARD), entries)
