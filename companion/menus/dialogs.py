"""Pages that only show something, or ask one thing."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.language.text import Text, Words
from companion.menus.page import BACK, Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Close, Command, Several
from companion.state.table_state import TableState


@dataclass(frozen=True)
class Notice(Page):
    """Something to read. The next card of the game closes it."""

    yields_to_play = True
    shown: Menu
    close: Words = BACK.label

    def menu(self, table: TableState) -> Menu:
        return self.shown

    def entries(self, table: TableState) -> list[Entry]:
        return [Entry(self.close, Close())]


@dataclass(frozen=True)
class Choose(Page):
    """A fixed list to choose from."""

    shown: Menu
    choices: Sequence[Entry]

    def menu(self, table: TableState) -> Menu:
        return self.shown

    def entries(self, table: TableState) -> list[Entry]:
        return [*self.choices, BACK]


@dataclass(frozen=True)
class AskAgain(Page):
    """The second tap. No is at the arrow, so a doubled Confirm abandons nothing."""

    yields_to_play = True
    question: Words
    consequence: Words
    yes: Entry

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Are you sure?"), self.question, (self.consequence,))

    def entries(self, table: TableState) -> list[Entry]:
        yes = Entry(self.yes.label, self._go_ahead, self.yes.shortcut)
        return [Entry(Text("No, go back"), Close()), yes]

    def _go_ahead(self) -> Command:
        return Several(Close(), self.yes.command())


def leaving_the_game(table: TableState, question: Words, yes: Entry) -> Command:
    """Do it at once, or after a second tap if a game is under way."""
    if not table.unfinished:
        return yes.command()
    consequence = Text("This game is not over. It stays in History, to resume later.")
    return Open(AskAgain(question, consequence, yes))
