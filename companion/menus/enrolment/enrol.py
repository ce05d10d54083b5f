"""Teaching the companion which tag is which card.

Each tap is stored at once, so pausing is just leaving.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from companion.engine.errors import Refused
from companion.engine.game import CardGroup, cards_of
from companion.engine.inputs import Control, Input
from companion.games.decks import (
    CONTROL_DECK,
    CONTROLS,
    DECKS,
    EXTRA_CONTROLS,
    STEERING,
    Deck,
    Tag,
    is_control,
)
from companion.language.text import Text, Words, sentences
from companion.menus.enrolment.check_order import CheckOrder
from companion.menus.enrolment.enrolled import Enrolled, each_kind, enrolment_title
from companion.menus.enrolment.moving import give_tag
from companion.menus.page import Entry, Open, Page, Swap
from companion.scene.menu import Menu, Progress
from companion.state.commands import Ask, Close, Command, MoveCursor, Say, Several
from companion.state.table_state import EnrolledTags, TableState, holds_secrets

SECRETS_IN_PLAY = Text(
    "That would name secret cards, and a round is under way. "
    "Finish it, or start another game."
)


@dataclass(frozen=True)
class _Done:
    """One step, as going back needs it."""

    place: int
    #: None for a card that was skipped.
    undo: Command | None = None


@dataclass(frozen=True)
class Enrol(Page):
    """Asks for each card of a deck in turn."""

    deck: Deck
    #: The index of the card that is asked for.
    place: int
    #: Cards that had a tag when this began.
    skipping: frozenset[str] = frozenset()
    done: tuple[_Done, ...] = ()
    #: If this is a control card, a doubled tap of it must not steer.
    just_tapped: str | None = None
    #: A tag that is in use, and waits to be moved here.
    contested: str | None = None
    #: The page to end on, in place of the check or the counts.
    ending: Page | None = None

    @classmethod
    def of_the_rest(
        cls, deck: Deck, enrolled: frozenset[str], just_tapped: str | None = None
    ) -> Self:
        """From the first card that has no tag. If each has one, from the start."""
        if enrolled >= deck.cards.keys():
            enrolled = frozenset()
        place = _first_wanted(deck, 0, enrolled)
        return cls(deck, place, skipping=enrolled, just_tapped=just_tapped)

    def check(self, table: TableState) -> None:
        if holds_secrets(table.game) and table.match.round.begun:
            raise Refused(SECRETS_IN_PLAY)

    def menu(self, table: TableState) -> Menu:
        counts = table.tags.counts(self.deck)
        if self.deck.one_of_each:
            how = Text("One tap for each card. Undo goes back, Pass skips.")
        else:
            how = Text(
                "{number} so far. Then go on: Pass. Undo takes one back.",
                number=counts[self._word],
            )
        return Menu(
            enrolment_title(self.deck),
            self._request(),
            (how, *each_kind(self.deck, counts)),
            progress=Progress(counts.total(), self.deck.in_box),
        )

    def entries(self, table: TableState) -> list[Entry]:
        onward = Text("Skip") if self.deck.one_of_each else Text("Go on")
        entries = [
            Entry(onward, partial(self._go_on, table), Control.PASS),
            Entry(Text("Back one"), self._step_back, Control.UNDO),
            Entry(Text("Pause: go on another time"), Close(), Control.MENU),
        ]
        if self.contested:
            moving = partial(self._enrol, table, self.contested)
            entries.append(Entry(Text("Move the tag to this card"), moving))
        return entries

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if (uid := given.origin.uid) is None:
            return None
        meant = table.tags.with_uid(uid)
        is_this_card = any(map(self._is_wanted, meant))
        if not meant or (is_this_card and self.deck.one_of_each):
            return self._enrol(table, uid)
        if is_this_card:
            raise Refused(
                Text(
                    "That {card} is already counted. Tap another, or go on.",
                    card=self.deck.face(self._word),
                )
            )
        if not self._steers(meant[0]):
            return self._contest(table, meant[0])
        if uid == self.just_tapped and not self.contested:
            again = Text("{request}.", request=self._request())
            raise Refused(sentences(Text("That one is enrolled."), again))
        return None

    def _enrol(self, table: TableState, uid: str) -> Command:
        change = give_tag(table.tags, uid, self.deck, self._word)
        news: Words = Text("Enrolled: {card}.", card=self.deck.cards[self._word])
        place = self.place
        if self.deck.one_of_each:
            place = self._next_place()
        elif group := self._group_filled_by(table, uid):
            place = _first_wanted(self.deck, place, frozenset(group.cards))
            news = Text(
                "That is all {number} {cards}.", number=group.in_box, cards=group.label
            )
        done = (*self.done, _Done(self.place, change.undo))
        onward = replace(self, place=place, done=done, just_tapped=uid)
        return Several(change.do, onward._shown(any_enrolled=True), Say(news))

    def _group_filled_by(self, table: TableState, uid: str) -> CardGroup | None:
        group = next(each for each in self.deck.groups if self._word in each.cards)
        was_counted = any(
            tag.deck == self.deck.name and tag.word in group.cards
            for tag in table.tags.with_uid(uid)
        )
        lacking = group.in_box - group.total_in(table.tags.counts(self.deck))
        return group if lacking == 1 and not was_counted else None

    @property
    def _word(self) -> str:
        return _in_order(self.deck)[self.place]

    def _request(self) -> Words:
        card = self.deck.cards[self._word]
        if self.deck.one_of_each:
            return Text("Tap {card}", card=card)
        return Text("Tap every {card}", card=card)

    def _is_wanted(self, tag: Tag) -> bool:
        counts_here = tag.deck == self.deck.name or is_control(tag.word)
        return tag.word == self._word and counts_here

    def _steers(self, tag: Tag) -> bool:
        if tag.word in self.deck.cards:
            return tag.action in STEERING
        return tag.word in CONTROLS

    def _contest(self, table: TableState, tag: Tag) -> Command:
        question = Text(
            "That tag is {card}. Tap the right card, or Confirm to move it.",
            card=DECKS[tag.deck].label(tag.word),
        )
        waiting = replace(self, contested=tag.uid)
        to_move_it = MoveCursor(len(waiting.entries(table)) - 1)
        return Several(Swap(waiting), to_move_it, Ask(question))

    def _go_on(self, table: TableState) -> Command:
        done = (*self.done, _Done(self.place))
        onward = replace(self, place=self._next_place(), done=done, just_tapped=None)
        return onward._shown(any_enrolled=bool(table.tags.counts(self.deck)))

    def _step_back(self) -> Command:
        if not self.done:
            return Close()
        last = self.done[-1]
        before = replace(self, place=last.place, done=self.done[:-1], just_tapped=None)
        if last.undo is None:
            return before._shown()
        news = Say(Text("The last tag was taken back."))
        return Several(last.undo, before._shown(), news)

    def _next_place(self) -> int:
        return _first_wanted(self.deck, self.place + 1, self.skipping)

    def _shown(self, any_enrolled: bool = False) -> Command:
        """Show this page or, after the last card, what follows it."""
        page: Page
        if self.place < len(self.deck.cards):
            page = replace(self, contested=None)
        elif self.ending:
            page = self.ending
        elif any_enrolled and self.deck.is_numbered:
            page = CheckOrder(self.deck, before=self._step_back())
        elif self.deck is CONTROL_DECK:
            extras = Swap(Enrol(EXTRA_CONTROLS, place=0))
            offer = Entry(
                enrolment_title(EXTRA_CONTROLS), Several(extras, MoveCursor(0))
            )
            page = Enrolled(self.deck, offers=(offer,))
        else:
            page = Enrolled(self.deck)
        return Several(Swap(page), MoveCursor(0))


def enrolment(tags: EnrolledTags, deck: Deck) -> Enrol:
    """With what is not whole yet. A whole deck is asked for from the start."""
    counts = tags.counts(deck)
    if deck.one_of_each:
        return Enrol.of_the_rest(deck, frozenset(counts))
    full = [group for group in deck.groups if group.total_in(counts) >= group.in_box]
    return Enrol.of_the_rest(deck, frozenset(cards_of(full)))


def enrol_entry(table: TableState, deck: Deck) -> Entry:
    return Entry(enrolment_title(deck), lambda: Open(enrolment(table.tags, deck)))


def _in_order(deck: Deck) -> list[str]:
    """Named cards come before numbered ones, whose last is known only by the count."""
    if deck.one_of_each:
        return list(deck.cards)
    return [
        word for group in deck.groups for word in sorted(group.cards, key=str.isdigit)
    ]


def _first_wanted(deck: Deck, start: int, skipping: frozenset[str]) -> int:
    words = _in_order(deck)
    later = range(start, len(words))
    return next((place for place in later if words[place] not in skipping), len(words))
