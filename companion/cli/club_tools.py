"""The organiser's commands. They work beside a running club, which shows the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import tomlkit

from companion.cli.language import chosen_language
from companion.cli.printing import deliver
from companion.club.broker.files import BrokerFiles
from companion.club.history import ImportedGames
from companion.club.poster import NO_RESULTS
from companion.club.protocol.topics import table_name
from companion.club.results import organiser
from companion.club.results.games import OWN_HISTORY
from companion.club.results.ledger import Ledger, open_ledger
from companion.engine.errors import BadInput
from companion.language.text import Text, Words, excerpt
from companion.storage.data_directory import find_data_directory


@click.command("add-table")
@click.argument("name")
@click.option("--again", is_flag=True, help="Give a table a new password.")
def add_table(name: str, again: bool) -> None:
    """Give a table a login, and print its settings."""
    name, files = table_name(name), BrokerFiles(find_data_directory())
    if name in files.tables() and not again:
        raise BadInput(
            Text(
                "The club has a table called {name} already. "
                "To give it a new password, add --again.",
                name=excerpt(name),
            )
        )
    login = {"username": name, "password": files.add_login(name)}
    address = files.address_for_tables()
    print(tomlkit.dumps({"club": str(address), "table": name, "mqtt": login}), end="")
    _say(
        Text(
            "Put this into the table's settings.toml: the first two lines at the top, "
            "the last two under [mqtt]. The password is not shown again."
        ),
        aside=True,
    )
    if address.host in ("127.0.0.1", "::1", "localhost"):
        _say(
            Text(
                "For a table on another computer, start the club with "
                "--listen 0.0.0.0:{port}, and write this computer's address there.",
                port=address.port,
            ),
            aside=True,
        )


@click.command("remove-table")
@click.argument("name")
def remove_table(name: str) -> None:
    """Shut a table out of the club's own broker. Its games still count."""
    BrokerFiles(find_data_directory()).remove_login(table_name(name))
    _say(Text("{table} can no longer log in. Its games still count.", table=name))


@click.command("new-night")
def new_night() -> None:
    """Begin a new night: tonight's standings start empty."""
    with _ledger() as ledger:
        ledger.begin_night()
    _say(Text("A new night has begun."))


@click.command()
@click.argument("game")
@click.argument("totals", metavar="NAME=TOTAL...", nargs=-1, required=True)
def enter(game: str, totals: tuple[str, ...]) -> None:
    """Enter the result of a GAME that was scored on paper."""
    with _ledger() as ledger:
        _say(organiser.enter_result(ledger, game, totals))


@click.command()
@click.option("--all", "of_all_time", is_flag=True, help="Not only tonight's.")
def games(of_all_time: bool) -> None:
    """List the finished games, with their numbers."""
    with _ledger() as ledger:
        ended = organiser.ended_games(ledger, only_tonight=not of_all_time)
    _say(*map(organiser.described, ended))
    if not ended:
        _say(NO_RESULTS if of_all_time else Text("No game has been finished tonight."))


@click.command()
@click.argument("numbers", metavar="NUMBER...", nargs=-1, type=int)
@click.option("--table", metavar="NAME", help="Every game from this table so far.")
@click.option("--undo", is_flag=True, help="Let them count again.")
def strike(numbers: tuple[int, ...], table: str | None, undo: bool) -> None:
    """Take games out of the standings."""
    if not numbers and table is None:
        raise click.UsageError("Give a NUMBER from `companion club games`, or --table.")
    with _ledger() as ledger:
        more = organiser.games_of_table(ledger, table_name(table)) if table else []
        _say(organiser.strike(ledger, [*numbers, *more], struck=not undo))


@click.command()
@click.argument("spelling")
@click.argument("name")
def merge(spelling: str, name: str) -> None:
    """Count all games of SPELLING as those of NAME."""
    with _ledger() as ledger:
        _say(organiser.merge(ledger, spelling, name))


@click.command()
@click.argument("spelling")
def unmerge(spelling: str) -> None:
    """Count SPELLING as a player apart again."""
    with _ledger() as ledger:
        _say(organiser.unmerge(ledger, spelling))


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), default="-")
@click.option("--tonight", is_flag=True, help="Only tonight's.")
@click.option("--games", "each_game", is_flag=True, help="Each game's scores instead.")
def export(file: Path, tonight: bool, each_game: bool) -> None:
    """Print the standings as CSV, or save them as FILE."""
    with _ledger() as ledger:
        if each_game:
            text = organiser.games_csv(organiser.ended_games(ledger, tonight))
        else:
            text = organiser.standings_csv(organiser.standings_of(ledger), tonight)
    deliver(file, text, chosen_language())


TOOLS = [
    *(add_table, remove_table, new_night, enter, games),
    *(strike, merge, unmerge, export),
]


@contextmanager
def _ledger() -> Iterator[Ledger]:
    home = find_data_directory()
    with open_ledger(home) as ledger:
        _say(*ledger.notices, aside=True)
        ledger.take((OWN_HISTORY, each) for each in ImportedGames(home).changes())
        yield ledger


def _say(*lines: Words, aside: bool = False) -> None:
    language = chosen_language()
    for line in lines:
        click.echo(language.say(line).rstrip(), err=aside)
