"""The organiser's commands. They work beside a running club, which shows the change."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import click
import tomlkit

from companion.cli.language import chosen_language
from companion.cli.printing import deliver
from companion.cli.stores import warn
from companion.club.broker.files import BrokerFiles
from companion.club.poster import NO_RESULTS
from companion.club.protocol.topics import table_name
from companion.club.results import organiser
from companion.club.results.exports import games_csv, standings_csv
from companion.club.results.games import OWN_HISTORY, ListedGame, counted_games
from companion.club.results.ledger import Ledger, open_ledger
from companion.club.results.slips import likely_slips
from companion.club.results.standings import Reckoner, standings_of
from companion.engine.errors import BadInput
from companion.formats.saving import SPREADSHEET
from companion.language.text import Text, Words, excerpt, sentences
from companion.storage.data_directory import find_data_directory

_NIGHT = click.IntRange(min=0)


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
    """Shut a table out, and take it off the board. Its games still count."""
    name, files = table_name(name), BrokerFiles(find_data_directory())
    with _ledger() as ledger:
        is_only_on_the_board = name in ledger.tables and name not in files.tables()
        if not is_only_on_the_board:
            files.remove_login(name)
        ledger.change_tables(gone=[name])
    if is_only_on_the_board:
        _say(Text("{table} is off the board. Its games still count.", table=name))
    else:
        _say(Text("{table} can no longer log in. Its games still count.", table=name))


@click.command("new-night")
def new_night() -> None:
    """Begin a new night: tonight's standings start empty."""
    with _ledger() as ledger:
        ledger.begin_night()
    number = Text("It is night {night}.", night=ledger.night)
    _say(sentences(Text("A new night has begun."), number))


@click.command()
@click.argument("game")
@click.argument("totals", metavar="NAME=TOTAL...", nargs=-1, required=True)
@click.option(
    "--count-down",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The totals are points left of N.",
)
@click.option("--night", type=_NIGHT, metavar="N", help="It was played in night N.")
def enter(
    game: str, totals: tuple[str, ...], count_down: int | None, night: int | None
) -> None:
    """Enter the result of a GAME that was scored on paper."""
    result = organiser.paper_result(game, totals, count_down)
    with _ledger() as ledger:
        entered = organiser.enter(ledger, result, night)
        _say(organiser.described(entered))
        _tell_of_slips(ledger, [entered])


@click.command()
@click.option("--all", "of_all_time", is_flag=True, help="Not only tonight's.")
def games(of_all_time: bool) -> None:
    """List the finished games, with their numbers."""
    with _ledger() as ledger:
        ended = ledger.listed()
    if of_all_time:
        _say(*(organiser.night_by_night(ended) or [NO_RESULTS]))
        _tell_of_slips(ledger, ended)
    else:
        tonights = [organiser.described(g) for g in ended if g.night == ledger.night]
        _say(*(tonights or [Text("No game has been finished tonight.")]))
        _tell_of_slips(ledger, list(filter(ledger.is_news, ended)))


@click.command()
@click.argument("numbers", metavar="NUMBER...", nargs=-1, type=int, required=True)
@click.option(
    "--night",
    type=_NIGHT,
    metavar="N",
    required=True,
    help="Its number in `club games --all`. 0 is before the first night.",
)
def move(numbers: tuple[int, ...], night: int) -> None:
    """Move games to another night."""
    with _ledger() as ledger:
        _say(organiser.move(ledger, numbers, night))


@click.command()
@click.argument("numbers", metavar="NUMBER...", nargs=-1, type=int)
@click.option("--table", metavar="NAME", help="Every game from this table so far.")
@click.option("--undo", is_flag=True, help="Let them count again.")
def strike(numbers: tuple[int, ...], table: str | None, undo: bool) -> None:
    """Take games out of the standings."""
    if not numbers and table is None:
        raise click.UsageError("Give a NUMBER from `companion club games`, or --table.")
    if table is not None and table != OWN_HISTORY:
        table = table_name(table)
    with _ledger() as ledger:
        _say(organiser.strike(ledger, numbers, table, struck=not undo))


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


def _season(
    _context: click.Context, _option: click.Parameter, text: str | None
) -> range | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{1,9})\s*)?", text)
    if found and (nights := range(int(found[1]), int(found[2] or found[1]) + 1)):
        return nights
    raise click.BadParameter("Write the first and the last night, like 3-12.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False), default="-")
@click.option("--tonight", is_flag=True, help="Only tonight's.")
@click.option(
    "--nights", metavar="FIRST-LAST", callback=_season, help="Only those of a season."
)
@click.option("--games", "each_game", is_flag=True, help="Each game's scores instead.")
def export(file: Path, tonight: bool, nights: range | None, each_game: bool) -> None:
    """Print the standings as CSV, or save them as FILE."""
    if tonight and nights:
        raise click.UsageError("Choose --tonight or --nights, not both.")
    with _ledger() as ledger:
        ended, spellings = ledger.listed(), ledger.spellings
    if nights:
        organiser.check_night(ledger, nights[0])
    chosen = [ledger.night] if tonight else nights or range(ledger.night + 1)
    its_games = [game for game in ended if game.night in chosen]
    if each_game:
        text = games_csv(its_games, spellings)
    elif tonight:
        everything = Reckoner().standings(counted_games(ended), ledger.night, spellings)
        text = standings_csv(everything.tonight)
    else:
        text = standings_csv(standings_of(counted_games(its_games), spellings))
    deliver(file, text, chosen_language(), SPREADSHEET)
    _tell_of_slips(ledger, its_games)


TOOLS = [
    *(add_table, remove_table, new_night, enter, games),
    *(move, strike, merge, unmerge, export),
]


@contextmanager
def _ledger() -> Iterator[Ledger]:
    with open_ledger(find_data_directory(), warn) as ledger:
        _say(*ledger.notices, aside=True)
        yield ledger


def _tell_of_slips(ledger: Ledger, about: Collection[ListedGame]) -> None:
    numbers = {game.number for game in about}
    _say(*likely_slips(ledger.listed(), ledger.spellings, numbers), aside=True)


def _say(*lines: Words, aside: bool = False) -> None:
    if lines:
        said = map(chosen_language().say, lines)
        click.echo("\n".join(line.rstrip() for line in said), err=aside)
