"""Correcting the hands that a game asks about, by tapping the cards in them."""

from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Control, Counts, Input, Player
from companion.engine.names import find_name
from companion.language.text import Name, Plural, Text
from companion.menus.mending.counts import EnterCounts
from companion.menus.page import BACK, Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Command, Open, Play, Swap
from companion.state.table_state import TableState

TITLE = Text("Count the hands")


@dataclass(frozen=True)
class CountHands(Page):
    """A name card opens a hand, and the first card tapped starts its count anew."""

    counts: Counts
    player: str
    #: The tags of the open hand.
    tapped: frozenset[str] = frozenset()

    def check(self, table: TableState) -> None:
        EnterCounts(TITLE, self.counts.of).check(table)

    def menu(self, table: TableState) -> Menu:
        held = Plural(
            "{player}: {count} card",
            "{player}: {count} cards",
            self.counts.numbers[table.match.seated.index(self.player)],
            player=Name(self.player),
        )
        how = Text(
            "Tap each card in that hand. Then Confirm, or tap another name card."
        )
        return Menu(TITLE, held, (how,))

    def entries(self, table: TableState) -> list[Entry]:
        is_unchanged = self.counts == table.match.prompt().counts
        accept = Play(Control.CONFIRM if is_unchanged else self.counts)
        return [
            Entry(Text("Yes, use these numbers"), accept),
            Entry(Text("Enter the numbers instead"), enter_hands(self.counts)),
            BACK,
        ]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action, uid = given.action, given.origin.uid
        if isinstance(action, Player):
            return Swap(count_hand(table, self.counts, action))
        if isinstance(action, Counts):
            return Play(action)
        if not uid or action not in table.match.setup.game.secret_cards:
            return None
        tapped, numbers = self.tapped | {uid}, list(self.counts.numbers)
        numbers[table.match.seated.index(self.player)] = len(tapped)
        counts = replace(self.counts, numbers=tuple(numbers))
        return Swap(replace(self, counts=counts, tapped=tapped))


def count_hand(table: TableState, counts: Counts, player: Player) -> CountHands:
    if name := find_name(player.name, table.match.seated):
        return CountHands(counts, name)
    raise Refused(Text("{player} is not playing.", player=Name(player.name)))


def enter_hands(counts: Counts) -> Command:
    return Open(EnterCounts(TITLE, counts.of, start=counts.numbers))
