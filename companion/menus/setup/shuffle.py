"""Before a careful table's rematch: the last game's cards are still by the reader."""

from companion.engine.errors import Refused
from companion.engine.inputs import Control, Input
from companion.engine.refusals import HeldBack
from companion.language.text import Text, sentences
from companion.menus.page import Entry, Page
from companion.scene.menu import Menu
from companion.state.commands import Close, Command
from companion.state.table_state import TableState

WHEN_DEALT = Text("When the cards are dealt, Confirm.")


class Shuffle(Page):
    """Holds cards back until Confirm. As a page, it is no part of the stored game."""

    def menu(self, table: TableState) -> Menu:
        calm = Text("Gather and shuffle the cards. None of them counts yet.")
        return Menu(Text("Rematch"), Text("Deal, then Confirm"), (calm,))

    def entries(self, table: TableState) -> list[Entry]:
        return [Entry(Text("The cards are dealt."), Close(), Control.CONFIRM)]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not table.match.setup.game.has_card(action):
            return None
        raise Refused(sentences(HeldBack(), WHEN_DEALT), gently=True)
