"""The first three control cards, for a table that has no other way to work a menu."""

from dataclasses import dataclass

from companion.engine.inputs import Input
from companion.engine.labels import caption
from companion.engine.notation import spell
from companion.games.decks import CONTROL_DECK, STEERING, Tag
from companion.language.text import Text
from companion.menus.enrolment.enrol import Enrol
from companion.menus.enrolment.enrolled import enrolment_title
from companion.menus.page import Page, Swap
from companion.scene.menu import Menu, Progress
from companion.state.commands import Ask, AssignTag, Command, Say, Several
from companion.state.table_state import TableState


@dataclass(frozen=True)
class FirstCards(Page):
    """Asks for each, and then for the first once more. Only then are they stored.

    No card can take a tap back yet, and people try a new reader with whatever card is
    at hand. So any tag that contradicts the earlier ones starts it again.
    """

    uids: tuple[str, ...] = ()

    def menu(self, table: TableState) -> Menu:
        if len(self.uids) < len(STEERING):
            request = Text("Tap {card}", card=caption(STEERING[len(self.uids)]))
        else:
            request = Text("Tap {card} once more", card=caption(STEERING[0]))
        how = Text("Wrong card? Tap it again to start over. Nothing is saved yet.")
        progress = Progress(len(self.uids), CONTROL_DECK.in_box)
        return Menu(enrolment_title(CONTROL_DECK), request, (how,), progress=progress)

    def on_input(self, table: TableState, given: Input) -> Command | None:
        if (uid := given.origin.uid) is None:
            return None
        has_all = len(self.uids) == len(STEERING)
        if has_all and uid == self.uids[0]:
            return self._store(table)
        if has_all or uid in self.uids:
            again = Text("The cards got mixed up. Let us start again.")
            return Several(Swap(FirstCards()), Ask(again))
        return Swap(FirstCards((*self.uids, uid)))

    def _store(self, table: TableState) -> Command:
        words = list(map(spell, STEERING))
        assignments = [
            AssignTag(uid, (Tag(CONTROL_DECK.name, uid, word),))
            for uid, word in zip(self.uids, words, strict=True)
        ]
        enrolled = frozenset((*table.tags.counts(CONTROL_DECK), *words))
        rest = Enrol.of_the_rest(CONTROL_DECK, enrolled, just_tapped=self.uids[0])
        news = Text("Those three cards now work the menus.")
        return Several(*assignments, Swap(rest), Say(news))


def needs_first_cards(table: TableState) -> bool:
    """If a game's deck came first, there is another way to work the menus."""
    if any(tag.deck != CONTROL_DECK.name for tag in table.tags.everything()):
        return False
    enrolled = table.tags.counts(CONTROL_DECK)
    return any(spell(card) not in enrolled for card in STEERING)
