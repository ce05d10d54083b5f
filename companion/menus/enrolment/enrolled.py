"""The last page of an enrolment."""

from dataclasses import dataclass, replace

from companion.games.decks import Deck
from companion.language.text import Text, Words
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Close
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Enrolled(Page):
    """The counts, beside those of the box."""

    yields_to_play = True
    deck: Deck
    warning: Words | None = None

    def menu(self, table: TableState) -> Menu:
        counts, groups = table.tags.counts(self.deck), self.deck.groups
        header = (Text("Cards"), Text("Enrolled"), Text("In the box"))
        rows = [(group.label, group.total_in(counts), group.in_box) for group in groups]
        menu = Menu(enrolment_title(self.deck), grid=(header, *rows))
        if self.warning:
            return replace(menu, big=Text("Not in order"), lines=(self.warning,))
        if all(group.total_in(counts) == group.in_box for group in groups):
            return replace(menu, big=Text("All enrolled!"))
        advice = Text(
            "The counts differ from a full set. Enrol again to add what is missing."
        )
        return replace(menu, big=Text("Enrolled"), lines=(advice,))

    def entries(self, table: TableState) -> list[Entry]:
        return [Entry(Text("Done"), Close())]


def enrolment_title(deck: Deck) -> Words:
    return Text("Enrol {deck}", deck=deck.title)
