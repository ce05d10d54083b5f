"""How the game's own cards work a menu, so that it needs none of its own."""

from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Call, Control, Input, Player, Row
from companion.engine.names import name_key
from companion.language.text import Text
from companion.menus.page import BACK, FIRST_KEY, Entry, Page
from companion.scene.menu import GROUP, MORE, Menu, Paging
from companion.state.commands import Command, MoveCursor, Several
from companion.state.table_state import TableState

STEPS: dict[Action, int] = {
    Control.PASS: 1,
    Control.NEXT: 1,
    Control.PREVIOUS: -1,
}
PAGE_TURNS: dict[Action, int] = {Control.BELOW: 1, Control.ABOVE: -1}
NO_SUCH_NUMBER = Text("Nothing has that number. Choose one of those shown.")


def steers(action: Action) -> bool:
    """Typed on a page that asks for a name, these are still no name."""
    return isinstance(action, Control | Call | Row)


def as_steering(action: Action) -> Action:
    """What a game's call does where there is something to choose."""
    if isinstance(action, Call) and action.in_a_menu:
        return action.in_a_menu
    return action


@dataclass(frozen=True)
class OpenPage:
    """A page, and the item that its arrow is at."""

    page: Page
    cursor: int = 0

    def navigate(self, table: TableState, given: Input) -> Command | None:
        """None if the input means nothing on this page."""
        if command := self.page.on_input(table, given):
            return command
        action = given.action
        entries = self._entries(table)
        shortcuts = [_in_any_spelling(entry.shortcut) for entry in entries]
        for meant in (_in_any_spelling(action), as_steering(action)):
            if meant in shortcuts:
                return self.pick(table, shortcuts.index(meant))
        return self._steer(table, entries, as_steering(action))

    def _steer(
        self, table: TableState, entries: list[Entry], action: Action
    ) -> Command | None:
        paging = self._paging(entries)
        if action in (Control.UNDO, Control.BACK):
            return self.page.back()
        if action in STEPS and len(entries) == 1:
            raise Refused(Text("This screen is in the way. Close it with Undo first."))
        if action in STEPS:
            return MoveCursor((paging.cursor + STEPS[action]) % len(entries))
        if action in PAGE_TURNS:
            return MoveCursor(paging.turned(PAGE_TURNS[action]))
        if action is Control.CONFIRM:
            return self.pick(table, paging.cursor)
        if isinstance(action, Row):
            return self._by_number(table, paging, action.number)
        return None

    def pick(self, table: TableState, item: int) -> Command:
        if key := dict(enumerate(self.page.keys(), FIRST_KEY)).get(item):
            return key.command()
        entries = self._entries(table)
        if not 0 <= item < len(entries):
            raise Refused(NO_SUCH_NUMBER)
        return Several(MoveCursor(item), entries[item].command())

    def drawn(self, table: TableState) -> Menu:
        entries = self._entries(table)
        items = tuple(entry.label for entry in entries)
        cursor = self._paging(entries).cursor
        return replace(self.page.menu(table), items=items, cursor=cursor)

    def _entries(self, table: TableState) -> list[Entry]:
        """Undo goes back too, so Back is only listed where a row card is free."""
        entries = self.page.entries(table)
        if len(entries) > GROUP and entries[-1] is BACK:
            return entries[:-1]
        return entries

    def _paging(self, entries: list[Entry]) -> Paging:
        return Paging(len(entries), min(self.cursor, len(entries) - 1))

    def _by_number(self, table: TableState, paging: Paging, number: int) -> Command:
        if paging.has_more and number == MORE:
            return MoveCursor(paging.turned(1))
        if number > len(paging.on_show):
            raise Refused(NO_SUCH_NUMBER)
        return self.pick(table, paging.on_show[number - 1])


def _in_any_spelling(action: Action | None) -> Action | None:
    return Player(name_key(action.name)) if isinstance(action, Player) else action
