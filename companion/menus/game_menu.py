"""The menu of a game in play."""

from functools import partial

from companion.engine.inputs import Control
from companion.language.text import Text
from companion.menus.enrolment.sticker import new_sticker
from companion.menus.history.recap import RecapPage
from companion.menus.home import Home
from companion.menus.how_to_play import how_to_play
from companion.menus.mending.careful import declare
from companion.menus.mending.mend import Mend
from companion.menus.page import Entry, Page
from companion.menus.settings.languages import language_entry
from companion.menus.settings.phones import phones_entry
from companion.menus.settings.voice import voice_entry
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.shut_down import shut_down
from companion.scene.menu import Menu
from companion.state.commands import ChangeSetting, Close, Open, Play
from companion.state.table_state import TableState


class GameMenu(Page):
    """Everything that can be done beside playing."""

    yields_to_play = True

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Menu"))

    def entries(self, table: TableState) -> list[Entry]:
        """Each keeps its number for the whole game, whatever is played or undone."""
        setup = table.match.setup
        declarations = setup.game.declarations if setup.careful else {}
        mending = Text("Mend a tap, the scores or the seats")
        entries = [
            Entry(Text("Back to the game"), Close(), Control.MENU),
            Entry(mending, Open(Mend()), Control.MEND),
            *(
                Entry(label, partial(declare, table, word, label))
                for word, label in declarations.items()
            ),
            rematch(table),
            new_game(table),
            Entry(Text("Redo"), Play(Control.REDO), Control.REDO),
            Entry(Text("How to play"), Open(how_to_play(setup.game)), Control.HELP),
            Entry(Text("Recap"), Open(RecapPage(table.playing))),
            phones_entry(table),
            Entry(Text("Home: history, decks and readers"), Open(Home())),
            language_entry(),
            _animations(table.settings.animations),
            voice_entry(),
            *_counting(table),
            shut_down(table),
        ]
        if table.unknown_uid:
            sticker = Open(new_sticker(table, table.unknown_uid))
            entries.append(Entry(Text("Make the unknown tag a new sticker"), sticker))
        return entries


def _animations(are_on: bool) -> Entry:
    label = Text("Animations: on") if are_on else Text("Animations: off")
    return Entry(label, ChangeSetting("animations", not are_on))


def _counting(table: TableState) -> list[Entry]:
    """Only a game with a limit has points left."""
    if "rounds" in table.match.setup.options:
        return []
    shows_left = table.settings.points_left
    label = Text("Scores: points left") if shows_left else Text("Scores: totals")
    return [Entry(label, ChangeSetting("points_left", not shows_left))]
