"""The menu of a game in play."""

from companion.engine.inputs import Control
from companion.language.text import Text
from companion.menus.enrolment.sticker import new_sticker
from companion.menus.history.recap import RecapPage
from companion.menus.history.review import review_entry
from companion.menus.home import Home
from companion.menus.how_to_play import how_to_play
from companion.menus.mending.mend import mend
from companion.menus.page import Entry, Open, Page
from companion.menus.settings.languages import language_entry
from companion.menus.settings.phones import phones_entry
from companion.menus.settings.voice import voice_entry
from companion.menus.setup.new_game import new_game, rematch
from companion.menus.setup.reseat import Reseat
from companion.menus.shut_down import shut_down
from companion.scene.menu import Menu
from companion.state.commands import ChangeSetting, Play
from companion.state.table_state import TableState


class GameMenu(Page):
    """Everything that can be done beside playing."""

    yields_to_play = True

    def menu(self, table: TableState) -> Menu:
        return Menu(Text("Menu"))

    def entries(self, table: TableState) -> list[Entry]:
        """Three items are on show at once, so what is needed most comes first."""
        game = table.match.setup.game
        return [
            *_new_sticker(table),
            *(_while_playing(table) if table.unfinished else _afterwards(table)),
            Entry(Text("Home: history, decks and readers"), Open(Home())),
            shut_down(table),
            Entry(Text("Redo"), Play(Control.REDO), Control.REDO),
            Entry(Text("How to play"), Open(how_to_play(game)), Control.HELP),
            _recap(table),
            phones_entry(table),
            voice_entry(),
            language_entry(),
            _animations(table.settings.animations),
            *_counting(table),
        ]


def _new_sticker(table: TableState) -> list[Entry]:
    if not table.unknown_uid:
        return []
    page = new_sticker(table, table.unknown_uid)
    return [Entry(Text("Make the unknown tag a new sticker"), Open(page))]


def _while_playing(table: TableState) -> list[Entry]:
    setup = table.match.setup
    has_declarations = setup.careful and not setup.is_score_pad
    declarations = setup.game.declarations if has_declarations else {}
    return [
        *(Entry(label, Play(call)) for call, label in declarations.items()),
        _mend(table),
        Entry(Text("Someone joins or leaves"), Open(Reseat())),
        Entry(Text("Finish the game now"), Play(Control.FINISH), Control.FINISH),
        new_game(table),
        *_review_of_last_round(table),
        rematch(table),
    ]


def _afterwards(table: TableState) -> list[Entry]:
    review = review_entry(table.playing, of_last_round=False)
    return [rematch(table), new_game(table), review, _mend(table)]


def _review_of_last_round(table: TableState) -> list[Entry]:
    if not table.match.closed or table.match.setup.is_score_pad:
        return []
    return [review_entry(table.playing, of_last_round=True)]


def _mend(table: TableState) -> Entry:
    label = Text("Mend a tap or the scores")
    return Entry(label, lambda: Open(mend(table)), Control.MEND)


def _recap(table: TableState) -> Entry:
    return Entry(Text("Recap"), Open(RecapPage(table.playing)))


def _animations(are_on: bool) -> Entry:
    label = Text("Animations: on") if are_on else Text("Animations: off")
    return Entry(label, ChangeSetting("animations", not are_on))


def _counting(table: TableState) -> list[Entry]:
    """Only a game with a limit has points left."""
    if table.match.setup.limit is None:
        return []
    shows_left = table.settings.points_left
    label = Text("Scores: points left") if shows_left else Text("Scores: totals")
    return [Entry(label, ChangeSetting("points_left", not shows_left))]
