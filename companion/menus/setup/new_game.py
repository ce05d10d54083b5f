"""The ways to another game."""

from collections.abc import Sequence
from functools import partial

from companion.engine.game import Game
from companion.engine.inputs import Control
from companion.games.setup import make_setup
from companion.language.text import Text
from companion.menus.dialogs import leaving_the_game
from companion.menus.page import Entry
from companion.menus.setup.choose_game import choose_game
from companion.menus.setup.options import Chosen, menu_options
from companion.menus.setup.players import RECENT_GAMES, known_names
from companion.menus.setup.seats import Seats
from companion.menus.setup.shuffle import Shuffle
from companion.state.commands import Command, Open, Say, Several, Start
from companion.state.table_state import TableState
from companion.storage.journal import Summary


def new_game(table: TableState) -> Entry:
    def choose() -> Command:
        recent = table.games.summaries(RECENT_GAMES)
        seats = partial(_as_last_time, table, recent)
        last = recent[0].game if recent else None
        return choose_game(Text("New game"), seats, at=last)

    yes = Entry(Text("Yes, a new game"), choose, Control.NEW_GAME)
    return Entry(
        Text("New game"),
        lambda: leaving_the_game(table, Text("New game?"), yes),
        Control.NEW_GAME,
    )


def rematch(table: TableState) -> Entry:
    def start() -> Command:
        last = table.match
        setup = make_setup(last.setup.game.name, last.seated, last.setup.options)
        must_wait = setup.careful and setup.game.begins_with_any_card(setup.options)
        waiting = Open(Shuffle()) if must_wait else Several()
        return Several(Start(setup), waiting, Say(Text("A rematch!")))

    yes = Entry(Text("Yes, rematch"), start, Control.REMATCH)
    return Entry(
        Text("Rematch"),
        lambda: leaving_the_game(table, Text("Rematch?"), yes),
        Control.REMATCH,
    )


def _as_last_time(table: TableState, recent: Sequence[Summary], game: Game) -> Seats:
    """The players of the last game, and the options of the last of this kind."""
    seated = tuple(recent[0].seated) if recent else ()
    if len(seated) > game.seats[-1]:
        seated = ()
    options = menu_options(game, _last_options(table, recent, game))
    return Seats(game, known_names(table), seated, options, as_last_time=bool(seated))


def _last_options(table: TableState, recent: Sequence[Summary], game: Game) -> Chosen:
    for summary in recent:
        if summary.game == game.name:
            return table.games.load(summary.id).timeline.match.setup.options
    return {}
