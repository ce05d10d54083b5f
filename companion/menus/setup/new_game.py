"""The ways to another game."""

from collections.abc import Sequence
from functools import partial

from companion.engine.game import SCORE_PAD, Game
from companion.engine.inputs import Control
from companion.games.registry import GAMES
from companion.games.setup import make_setup
from companion.language.text import Text
from companion.menus.dialogs import leaving_the_game
from companion.menus.page import Entry
from companion.menus.setup.choose_game import choose_game
from companion.menus.setup.options import Chosen, menu_options, score_pad_option
from companion.menus.setup.players import RECENT_GAMES, known_computers, known_names
from companion.menus.setup.seats import Seats
from companion.state.commands import (
    Command,
    MoveCursor,
    Play,
    Say,
    Several,
    Start,
)
from companion.state.table_state import TableState
from companion.storage.journal import Summary


def new_game(table: TableState) -> Entry:
    yes = Entry(Text("Yes, a new game"), partial(_which_game, table), Control.NEW_GAME)
    return Entry(
        Text("New game"),
        lambda: leaving_the_game(table, Text("New game?"), yes),
        Control.NEW_GAME,
    )


def rematch(table: TableState) -> Entry:
    def start() -> Command:
        last = table.match
        levels = {
            name: lv for name, lv in last.computers.items() if name in last.seated
        }
        setup = make_setup(
            last.setup.game.name,
            last.seated,
            last.setup.options,
            levels,
            last.setup.seed,
        )
        first = table.slips.before_a_rematch(setup)
        waiting = Play(first.action) if first else Several()
        return Several(Start(setup), waiting, Say(Text("A rematch!")))

    yes = Entry(Text("Yes, rematch"), start, Control.REMATCH)
    return Entry(
        Text("Rematch"),
        lambda: leaving_the_game(table, Text("Rematch?"), yes),
        Control.REMATCH,
    )


def _which_game(table: TableState) -> Command:
    """The arrow starts at what was chosen last time, so that Confirm repeats it."""
    recent = table.games.summaries(RECENT_GAMES)
    last = recent[0].game if recent else None
    as_a_pad = choose_game(
        Text("Score pad"),
        partial(_as_last_time, table, recent, is_a_pad=True),
        at=last,
        games=filter(score_pad_option, GAMES.values()),
    )
    pad = Entry(Text("Only a score pad: no cards are tapped"), as_a_pad)
    seats = partial(_as_last_time, table, recent, is_a_pad=False)
    choosing = choose_game(Text("New game"), seats, at=last, others=[pad])
    last_options = _last_options(table, recent, GAMES[last]) if last in GAMES else {}
    if SCORE_PAD in last_options.values():
        return Several(choosing, MoveCursor(len(GAMES)))
    return choosing


def _as_last_time(
    table: TableState, recent: Sequence[Summary], game: Game, is_a_pad: bool
) -> Seats:
    """The players of the last game, and the options of the last of this kind."""
    seated = tuple(recent[0].seated) if recent else ()
    computers = known_computers(table)
    if is_a_pad:
        seated = tuple(name for name in seated if name not in computers)
    if len(seated) > game.seats[-1]:
        seated = ()
    options = menu_options(game, _last_options(table, recent, game), is_a_pad)
    return Seats(
        game,
        known_names(table),
        seated,
        options,
        as_last_time=bool(seated),
        computers=computers,
    )


def _last_options(table: TableState, recent: Sequence[Summary], game: Game) -> Chosen:
    for summary in recent:
        if summary.game == game.name:
            return table.games.load(summary.id).timeline.match.setup.options
    return {}
