"""The list of games."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from companion.engine.game import Game
from companion.games.registry import GAMES
from companion.language.text import Text, Words
from companion.menus.dialogs import Choose
from companion.menus.page import Entry, Open, Page
from companion.scene.menu import Menu
from companion.state.commands import Command, MoveCursor, Several


def choose_game(
    title: Words,
    next_page: Callable[[Game], Page],
    at: str | None = None,
    games: Iterable[Game] = GAMES.values(),
    others: Sequence[Entry] = (),
) -> Command:
    """`at` names the game that the arrow starts at. `others` follow the games."""

    def go_on(game: Game) -> Command:
        return Open(next_page(game))

    entries = {game.name: Entry(_label(game), partial(go_on, game)) for game in games}
    page = Choose(Menu(title, Text("Which game?")), [*entries.values(), *others])
    arrow = list(entries).index(at) if at in entries else 0
    return Several(Open(page), MoveCursor(arrow))


def _label(game: Game) -> Words:
    return Text(
        "{game} ({fewest} to {most} players)",
        game=game.title,
        fewest=game.seats[0],
        most=game.seats[-1],
    )
