"""The end of enrolling a numbered deck: was it really in order?"""

from dataclasses import dataclass, field, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Control, Input
from companion.games.decks import Deck, Tag, is_control
from companion.language.text import Plural, Text, Words, all_of, sentences
from companion.menus.enrolment.enrolled import Enrolled, enrolment_title
from companion.menus.enrolment.stray_cards import Search
from companion.menus.page import Entry, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import (
    Close,
    Command,
    MoveCursor,
    ReplaceDeck,
    Say,
    Several,
)
from companion.state.table_state import TableState

#: With more, the deck was not sorted, and enrolling it again is less work.
MOST_STRAYS = 4


@dataclass(frozen=True)
class _Answer:
    """Where a card that was asked for had been enrolled."""

    card: int
    place: int
    #: For a card whose tap was missed, so that its tag is not enrolled.
    new_uid: str | None = None


@dataclass(frozen=True)
class CheckOrder(Page):
    """Asks for cards by number. No tag changes until the slip is wholly known."""

    deck: Deck
    #: Where Undo leads from the first question.
    before: Command = field(default_factory=Close)
    answers: tuple[_Answer, ...] = ()

    def check(self, table: TableState) -> None:
        if not table.tags.counts(self.deck):
            raise Refused(Text("No card of that deck has a tag yet. Enrol it first."))

    def menu(self, table: TableState) -> Menu:
        wanted = self._wanted(table)
        if (twin := self._twin(wanted)) is not None:
            why = Text(
                "Look closely: {twin} looks the same upside down.",
                twin=self._label(twin),
            )
        elif self._search(table).has_mismatch:
            why = Text("A card was out of place. A few more taps will find it.")
        else:
            why = Text("A few cards show if the deck was in order. Go by the number.")
        request = Text("Find {card} and tap it", card=self._label(wanted))
        return Menu(enrolment_title(self.deck), request, (why,))

    def entries(self, table: TableState) -> list[Entry]:
        return [
            Entry(Text("That card is missing"), partial(self._no_tag, table, None)),
            Entry(Text("Back one"), self.back(), Control.UNDO),
            Entry(Text("Skip this check"), partial(self._give_up, table)),
        ]

    def back(self) -> Command:
        if not self.answers:
            return self.before
        return Swap(replace(self, answers=self.answers[:-1]))

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if (uid := given.origin.uid) is None:
            return None
        meant = table.tags.with_uid(uid)
        if any(is_control(tag.word) for tag in meant):
            return None
        if not meant and all(answer.new_uid != uid for answer in self.answers):
            return self._no_tag(table, uid)
        place = self._place_of(table, uid)
        if self.answers and self.answers[-1].place == place:
            raise Refused(
                Text(
                    "You gave that as {card}. If it is not, go back with Undo.",
                    card=self._label(self.answers[-1].card),
                )
            )
        card = self._wanted(table)
        return self._answer(table, _Answer(card, place))

    def _place_of(self, table: TableState, uid: str) -> int:
        words = list(self.deck.cards)
        for tag in table.tags.with_uid(uid):
            if tag.deck == self.deck.name:
                return words.index(tag.word)
        raise Refused(self._not_of_this_deck(table))

    def _no_tag(self, table: TableState, uid: str | None) -> Command:
        """The card was never tapped, so it stands for a place that was skipped."""
        search, card = self._search(table), self._wanted(table)
        free = search.empty - set(search.found.values())
        if free:
            nearest = min(free, key=lambda place: abs(place - card))
            return self._answer(table, _Answer(card, nearest, uid))
        if uid:
            raise Refused(self._not_of_this_deck(table))
        raise Refused(
            Text(
                "Every card has a tag, so it was there. Look again, or skip the check."
            )
        )

    def _not_of_this_deck(self, table: TableState) -> Words:
        return Text(
            "That tag is not in this deck. Tap {card}, or skip the check.",
            card=self._label(self._wanted(table)),
        )

    def _answer(self, table: TableState, answer: _Answer) -> Command:
        # A card that turns up twice was mistaken for another the first time.
        kept = (each for each in self.answers if each.place != answer.place)
        page = replace(self, answers=(*kept, answer))
        search = page._search(table)
        if len(search.strays) > MOST_STRAYS:
            return page._give_up(table)
        if search.wanted() is None:
            return page._finish(table)
        return Several(Swap(page), MoveCursor(0))

    def _give_up(self, table: TableState) -> Command:
        if not self._search(table).has_mismatch:
            return Swap(Enrolled(self.deck))
        advice = Text(
            "Some cards have the wrong number. Sort the deck and enrol again."
        )
        return Swap(Enrolled(self.deck, warning=advice))

    def _finish(self, table: TableState) -> Command:
        search, end = self._search(table), Swap(Enrolled(self.deck))
        if not search.has_mismatch:
            return Several(end, Say(Text("Those cards are all in their places.")))
        moved = sum(card != place for place, card in search.cards_by_place().items())
        news = Plural("{count} tag is put right.", "{count} tags are put right.", moved)
        misplaced = sorted([*search.strays, *search.turned])
        strays = all_of(map(self._label, misplaced))
        slip = Text("Out of place: {cards}.", cards=strays) if misplaced else None
        shifted = ReplaceDeck(self.deck, self._shifted(table))
        return Several(shifted, end, Say(sentences(slip, news)))

    def _shifted(self, table: TableState) -> tuple[Tag, ...]:
        words = list(self.deck.cards)
        cards = self._search(table).cards_by_place()
        really = {words[place]: words[card] for place, card in cards.items()}
        # A new sticker was named by looking at its card, and so is right already.
        tags = [
            tag
            if tag.replacement
            else replace(tag, word=really.get(tag.word, tag.word))
            for tag in table.tags.of_deck(self.deck)
        ]
        missed = [
            Tag(self.deck.name, answer.new_uid, words[answer.card])
            for answer in self.answers
            if answer.new_uid
        ]
        return (*tags, *missed)

    def _search(self, table: TableState) -> Search:
        counts = table.tags.counts(self.deck)
        empty = (at for at, word in enumerate(self.deck.cards) if not counts[word])
        found = {answer.card: answer.place for answer in self.answers}
        cards = range(len(self.deck.cards))
        twins = {card: twin for card in cards if (twin := self._twin(card)) is not None}
        return Search(len(cards), found, frozenset(empty), twins)

    def _twin(self, card: int) -> int | None:
        words = list(self.deck.cards)
        twin = self.deck.upside_down(words[card])
        return words.index(twin) if twin else None

    def _wanted(self, table: TableState) -> int:
        return self._search(table).wanted() or 0

    def _label(self, card: int) -> Words:
        return list(self.deck.cards.values())[card]
