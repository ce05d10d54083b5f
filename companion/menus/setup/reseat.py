"""Joining between rounds, or leaving between two tricks or turns."""

from functools import partial

from companion.engine.inputs import Input, Join, Leave, Player
from companion.engine.levels import Level
from companion.engine.names import clean_name, find_name
from companion.engine.notation import parse, tidy
from companion.language.text import Name, Text
from companion.menus.dialogs import Choose
from companion.menus.entry.ask_name import new_name
from companion.menus.page import BACK, Entry, Open, Page
from companion.menus.setup.computers import new_computer
from companion.menus.setup.players import guest_name, known_computers, known_names
from companion.scene.menu import Menu
from companion.state.commands import Command, Meet, MoveCursor, Play, Several
from companion.state.table_state import TableState

TITLE = Text("Join or leave")


class Reseat(Page):
    """Asks who, and then for a newcomer, where."""

    def menu(self, table: TableState) -> Menu:
        how = Text("Choose, or tap a name card.")
        return Menu(TITLE, lines=(how,), ask=Text("A name"))

    def entries(self, table: TableState) -> list[Entry]:
        seated = table.match.seated
        absent = [name for name in known_names(table) if not find_name(name, seated)]
        leaving = [
            Entry(Text("{player} leaves", player=Name(name)), Play(Leave(name)))
            for name in seated
        ]
        joining = [
            Entry(_joins(name), partial(_choose_seat, table, name))
            for name in [*absent, guest_name(table, seated)]
        ]
        newcomer = new_name(table, TITLE, partial(_choose_seat, table))
        if table.match.setup.game.computer and not table.match.setup.is_score_pad:
            choose = partial(new_computer, table, seated, partial(_choose_seat, table))
            joining.append(Entry(Text("A computer joins"), choose))
        may_join = not table.match.round.begun
        return [*leaving, *joining, newcomer, BACK] if may_join else [*leaving, BACK]

    def on_input(self, table: TableState, given: Input) -> Command | None:
        action = given.action
        if not isinstance(action, Player):
            return None
        seated = table.match.seated
        if name := find_name(action.name, seated):
            # Only the arrow moves: a name card that brushes the reader unseats nobody.
            return MoveCursor(seated.index(name))
        return _choose_seat(table, action.name)

    def on_text(self, table: TableState, line: str) -> Command | None:
        word = tidy(line)
        if word.isdigit() or isinstance(parse(word), Player):
            return None
        return _choose_seat(table, line)


def _joins(name: str) -> Text:
    return Text("{player} joins", player=Name(name))


def _choose_seat(table: TableState, typed: str, level: Level | None = None) -> Command:
    name = clean_name(typed)
    level = level or known_computers(table).get(name)
    table.match.play(
        Input(Join(name, level=level))
    )  # refuse now, not after the seat is chosen
    entries = [
        Entry(
            Text("After {player}", player=Name(other)),
            Several(Meet((name,)), Play(Join(name, seat, level))),
            Player(other),
        )
        for seat, other in enumerate(table.match.seated, start=2)
    ]
    return Open(Choose(Menu(_joins(name), Text("Which seat?")), entries))
