"""The last page of an enrolment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.games.decks import Deck
from companion.language.text import Text, Words, with_commas
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Close
from companion.state.table_state import TableState

MOST_NAMED = 12


@dataclass(frozen=True)
class Enrolled(Page):
    """The counts, beside those of the box."""

    yields_to_play = True
    deck: Deck
    warning: Words | None = None
    #: What can be done next, beside Done.
    offers: Sequence[Entry] = ()

    def menu(self, table: TableState) -> Menu:
        counts, groups = table.tags.counts(self.deck), self.deck.groups
        header = (Text("Cards"), Text("Enrolled"), Text("In the box"))
        rows = [(group.label, group.total_in(counts), group.in_box) for group in groups]
        kinds = each_kind(self.deck, counts)
        menu = Menu(enrolment_title(self.deck), lines=kinds, grid=(header, *rows))
        if self.warning:
            return replace(menu, big=Text("Not in order"), lines=(self.warning,))
        if all(group.total_in(counts) == group.in_box for group in groups):
            return replace(menu, big=Text("All enrolled!"))
        advice = Text(
            "The counts differ from a full set. Enrol again to add what is missing."
        )
        lines = (advice, *kinds, *without_a_tag(self.deck, counts))
        return replace(menu, big=Text("Enrolled"), lines=lines)

    def entries(self, table: TableState) -> list[Entry]:
        return [Entry(Text("Done"), Close()), *self.offers]


def enrolment_title(deck: Deck) -> Words:
    return Text("Enrol {deck}", deck=deck.title)


def each_kind(deck: Deck, counts: Counter[str]) -> tuple[Words, ...]:
    """A line for each group, in a deck that has several cards of a kind."""
    if deck.one_of_each:
        return ()
    lines = []
    for group in deck.groups:
        begun = [word for word in group.cards if counts[word]]
        kinds = with_commas(so_many(deck, word, counts[word]) for word in begun)
        if begun:
            lines.append(Text("{title}: {text}", title=group.label, text=kinds))
    return tuple(lines)


def without_a_tag(deck: Deck, counts: Counter[str]) -> tuple[Words, ...]:
    """A line that names them, for a deck that has one of each card."""
    bare = [deck.face(word) for word in deck.cards if not counts[word]]
    if not bare or not deck.one_of_each:
        return ()
    if len(bare) > MOST_NAMED:
        bare[MOST_NAMED:] = ["…"]
    return (Text("Not enrolled: {cards}", cards=with_commas(bare)),)


def so_many(deck: Deck, word: str, times: int) -> Words:
    if deck.one_of_each and times == 1:
        return deck.face(word)
    return Text("{card} (x{times})", card=deck.face(word), times=times)
