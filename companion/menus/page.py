"""A page: one screen of the menus."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from companion.engine.inputs import Action, Input
from companion.language.text import Text, Words
from companion.scene.menu import Menu
from companion.state.commands import Close, Command
from companion.state.table_state import TableState

#: The item of a keypad's first key, which no list of entries reaches.
FIRST_KEY = 1000


@dataclass(frozen=True)
class Entry:
    """An item of a page."""

    label: Words
    #: A function, where working the command out is costly or may be refused.
    does: Command | Callable[[], Command]
    #: A control card or a name card that picks it, wherever the cursor is.
    shortcut: Action | None = None

    def command(self) -> Command:
        return self.does if isinstance(self.does, Command) else self.does()


BACK = Entry(Text("Back"), Close())


class Page:
    """An immutable value. A page that must change asks to be swapped for another.

    Each `on_` method gives a command, or None to leave the input to `navigation`.
    """

    #: Whether a card of the game closes the page and is played, so no tap is lost.
    yields_to_play: ClassVar[bool] = False

    def check(self, table: TableState) -> None:
        """Raise `Refused` if the page cannot be opened now."""

    def opening(self, table: TableState) -> Command | None:
        """What to do once the page is open, such as placing the arrow."""
        return None

    def menu(self, table: TableState) -> Menu:
        raise NotImplementedError

    def entries(self, table: TableState) -> list[Entry]:
        return [BACK]

    def keys(self) -> list[Entry]:
        """What a finger can press beside the entries: the items from `FIRST_KEY`."""
        return []

    def on_input(self, table: TableState, given: Input) -> Command | None:
        """A card is the same input whether it was tapped, pressed or typed."""
        return None

    def on_text(self, table: TableState, line: str) -> Command | None:
        return None

    def back(self) -> Command:
        return Close()


@dataclass(frozen=True)
class Open(Command):
    """Put this on top of the open pages."""

    page: Page


@dataclass(frozen=True)
class Swap(Command):
    """Put this in the place of the top page, keeping the cursor."""

    page: Page
