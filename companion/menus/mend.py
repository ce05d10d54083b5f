"""Mend: the way in to every means of putting a game right."""

from companion.engine.inputs import TOTALS, Control
from companion.engine.repair import Repair
from companion.language.text import Text
from companion.menus.commands import Open
from companion.menus.counts import EnterCounts
from companion.menus.page import BACK, Entry, Page
from companion.menus.repair import TapList
from companion.menus.reseat import Reseat
from companion.menus.situation import Situation
from companion.scene.menu import Menu


class Mend(Page):
    """Asks what is wrong."""

    def menu(self, table: Situation) -> Menu:
        return Menu(Text("Mend"), Text("What is wrong?"))

    def entries(self, table: Situation) -> list[Entry]:
        line = table.playing.timeline.line
        counts = [EnterCounts(Text("Close this round by typing its totals"), TOTALS)]
        counts += [
            EnterCounts(correction.menu_label, correction.word)
            for correction in table.match.setup.game.corrections
        ]
        return [
            Entry(
                Text("Mend a tap"), lambda: Open(TapList(Repair.of(line))), Control.MEND
            ),
            *(Entry(page.title, Open(page)) for page in counts),
            Entry(Text("Someone joins or leaves"), Open(Reseat())),
            BACK,
        ]
