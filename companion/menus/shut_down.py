"""Ending the evening."""

from companion.engine.inputs import Control
from companion.language.text import Text
from companion.menus.dialogs import AskAgain
from companion.menus.page import Entry, Open
from companion.state.commands import ShutDown
from companion.state.table_state import TableState


def shut_down(table: TableState) -> Entry:
    if table.can_power_off:
        label, question = Text("Shut down"), Text("Shut down?")
        answer = Text("Yes, shut down")
    else:
        label, question, answer = Text("Quit"), Text("Quit?"), Text("Yes, quit")
    yes = Entry(answer, ShutDown(), Control.SHUT_DOWN)
    asking = AskAgain(question, Text("Everything is saved."), yes)
    return Entry(label, Open(asking), Control.SHUT_DOWN)
