"""Checking a deck: names any tapped card, and lists those not yet seen."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Input
from companion.games.decks import DECKS, Deck, Tag, is_control
from companion.language.text import Text, Words, sentences, with_commas
from companion.menus.enrolment.enrol import SECRETS_IN_PLAY
from companion.menus.enrolment.enrolled import so_many, without_a_tag
from companion.menus.page import Page, Swap
from companion.scene.menu import Menu, Progress
from companion.state.commands import Command, Say, Several
from companion.state.table_state import TableState, holds_secrets


@dataclass(frozen=True)
class CheckDeck(Page):
    """A control card is only named the first time, and works the second."""

    deck: Deck
    seen: frozenset[str] = frozenset()
    last: Tag | None = None

    def check(self, table: TableState) -> None:
        if holds_secrets(table.game):
            raise Refused(SECRETS_IN_PLAY)

    def menu(self, table: TableState) -> Menu:
        enrolled = table.tags.counts(self.deck)
        tags = table.tags.of_deck(self.deck)
        missing = enrolled - Counter(tag.word for tag in tags if tag.uid in self.seen)
        lines = (self._not_yet_seen(missing), *without_a_tag(self.deck, enrolled))
        return Menu(
            Text("Check {deck}", deck=self.deck.title),
            _face_of(self.last) if self.last else Text("Tap any card"),
            lines,
            progress=Progress(enrolled.total() - missing.total(), enrolled.total()),
        )

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if (uid := given.origin.uid) is None:
            return None
        tags = table.tags.with_uid(uid)
        if not tags:
            raise Refused(
                Text("This tag is in no deck. Enrol it, or try the next card.")
            )
        tag = next((tag for tag in tags if tag.deck == self.deck.name), tags[0])
        if is_control(tag.word) and uid in self.seen:
            return None
        news: Words = Text("That is {card}.", card=DECKS[tag.deck].label(tag.word))
        if is_control(tag.word):
            news = sentences(news, Text("Tap it again to use it."))
        seen = self.seen | {uid, tag.uid}  # a deck may know only a part of the UID
        return Several(Swap(replace(self, seen=seen, last=tag)), Say(news))

    def _not_yet_seen(self, missing: Counter[str]) -> Words:
        if not missing:
            return Text("Every enrolled card has been seen.")
        cards = with_commas(
            so_many(self.deck, word, left) for word, left in missing.items()
        )
        return Text("Not yet seen: {cards}", cards=cards)


def _face_of(tag: Tag) -> Words:
    return DECKS[tag.deck].face(tag.word)
