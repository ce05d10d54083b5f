"""How the game's own cards work a menu, so that it needs none of its own."""

from dataclasses import dataclass, replace

from companion.engine.errors import Refused
from companion.engine.inputs import Action, Control, Player, Row
from companion.engine.names import name_key
from companion.language.text import Text
from companion.menus.page import FIRST_KEY, Page
from companion.scene.menu import GROUP, Menu
from companion.state.commands import Command, MoveCursor, Refuse, Several
from companion.state.table_state import TableState

STEPS: dict[Action, int] = {
    Control.PASS: 1,
    Control.NEXT: 1,
    Control.CHEAT: -1,
    Control.PREVIOUS: -1,
    Control.BELOW: GROUP,
    Control.ABOVE: -GROUP,
}
PICKS = (Control.CONFIRM, Control.HONEST)


def steers(action: Action) -> bool:
    """Typed on a page that asks for a name, these are still no name."""
    return isinstance(action, Control | Row)


@dataclass(frozen=True)
class OpenPage:
    """A page, and the item that its arrow is at."""

    page: Page
    cursor: int = 0

    def navigate(self, table: TableState, action: Action) -> Command | None:
        """None if the action means nothing on this page."""
        if command := self.page.on_action(table, action):
            return command
        entries = self.page.entries(table)
        cursor = min(self.cursor, len(entries) - 1)
        shortcuts = [_in_any_spelling(entry.shortcut) for entry in entries]
        if _in_any_spelling(action) in shortcuts:
            return self.pick(table, shortcuts.index(_in_any_spelling(action)))
        if action in (Control.UNDO, Control.BACK):
            return self.page.back()
        if action in STEPS and len(entries) == 1:
            raise Refused(Text("This screen is in the way. Close it with Undo first."))
        if action in STEPS:
            return MoveCursor((cursor + STEPS[action]) % len(entries))
        if action in PICKS:
            return self.pick(table, cursor)
        if isinstance(action, Row):
            first_of_group = cursor - cursor % GROUP
            return self.pick(table, first_of_group + action.number - 1)
        return None

    def pick(self, table: TableState, item: int) -> Command:
        if key := dict(enumerate(self.page.keys(), FIRST_KEY)).get(item):
            return key.command()
        entries = self.page.entries(table)
        if not 0 <= item < len(entries):
            raise Refused(Text("Nothing has that number. Choose one of those shown."))
        try:
            command = entries[item].command()
        except Refused as refusal:
            command = Refuse(refusal.words)
        return Several(MoveCursor(item), command)

    def drawn(self, table: TableState) -> Menu:
        items = tuple(entry.label for entry in self.page.entries(table))
        cursor = min(self.cursor, len(items) - 1)
        return replace(self.page.menu(table), items=items, cursor=cursor)


def _in_any_spelling(action: Action | None) -> Action | None:
    return Player(name_key(action.name)) if isinstance(action, Player) else action
