"""`club`: the board of many tables."""

import signal
import sys
import threading
from contextlib import ExitStack, closing
from pathlib import Path

import click

from companion.cli.club_tools import TOOLS
from companion.cli.language import chosen_language
from companion.cli.printing import print_json
from companion.club.board import ClubBoard, board_json
from companion.club.protocol.topics import broker_address
from companion.club.results.standings import can_rate
from companion.club.running import OtherBroker, RunningClub, run_club
from companion.formats.settings import read_settings
from companion.language.language import Language
from companion.language.text import Text, Words
from companion.outputs.terminal import outliving_the_terminal
from companion.storage.data_directory import find_data_directory
from companion.table.runner import has_terminal
from companion.table.service import supervised
from hardware.broker.address import BrokerAddress

JSON_SECONDS = 2.0
NO_RATINGS = Text(
    "Ratings need openskill. In the companion's folder, run: pip install '.[club]'"
)


@click.group(invoke_without_command=True, commands=TOOLS)
@click.option(
    "--broker",
    metavar="HOST:PORT",
    help="Use this broker, with the login under [mqtt] in settings.toml.",
)
@click.option(
    "--listen",
    metavar="HOST:PORT",
    help="Where the club's own broker listens.  [default: 127.0.0.1:1884]",
)
@click.option("--web", metavar="HOST:PORT", help="Serve the board as a page.")
@click.option("--headless", is_flag=True, help="No screen.")
@click.option("--json", "as_json", is_flag=True, help="Print the board at the end.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, 1_000_000),
    metavar="N",
    help="End after this long.  [default with --json: 2]",
)
@click.pass_context
def club(
    context: click.Context,
    broker: str | None,
    listen: str | None,
    web: str | None,
    headless: bool,
    as_json: bool,
    seconds: float | None,
) -> None:
    """Show every table of a club, and the standings."""
    if context.invoked_subcommand:
        return
    if broker is not None and listen is not None:
        raise click.UsageError("Choose --broker or --listen, not both.")

    home = find_data_directory()
    if as_json and seconds is None:
        seconds = JSON_SECONDS
    with run_club(home, _broker(home, broker, listen)) as running:
        show_club(running, web, headless or as_json, seconds)
        fault = running.connection.fault
    if as_json:
        if fault:
            raise fault
        print_json(board_json(running.board))


def show_club(
    running: RunningClub, web: str | None, headless: bool, seconds: float | None
) -> None:
    """Until a signal, or until someone quits, or until the time is up."""

    language, url = chosen_language(), ""
    if not can_rate():
        _tell(NO_RATINGS, language)
    with ExitStack() as stack:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            before = signal.signal(number, lambda *_: running.stop())
            stack.callback(signal.signal, number, before)
        if web is not None:
            from companion.club.page import ClubPage

            page = stack.enter_context(closing(ClubPage(web, language)))
            running.watch(page.show)
            url = page.url
        if seconds is not None:
            timer = threading.Timer(seconds, running.stop)
            stack.callback(timer.cancel)
            timer.start()
        stack.enter_context(supervised(running.is_alive))
        if headless or not has_terminal():
            _tell_troubles(running, url, language)
            running.wait()
        else:
            from companion.club.screen import ClubScreen

            with outliving_the_terminal():
                ClubScreen(running, language, url).run()


def _broker(
    home: Path, broker: str | None, listen: str | None
) -> OtherBroker | BrokerAddress | None:

    if broker is not None:
        return OtherBroker(broker_address(broker), read_settings(home).mqtt)
    return None if listen is None else broker_address(listen)


def _tell_troubles(running: RunningClub, url: str, language: Language) -> None:
    told: set[Words] = set()

    def tell_what_is_new(board: ClubBoard) -> None:
        for trouble in set(board.troubles) - told:
            _tell(trouble, language)
        told.clear()
        told.update(board.troubles)

    if url:
        _tell(Text("The board is at {url}", url=url), language)
    running.watch(tell_what_is_new)


def _tell(words: Words, language: Language) -> None:
    print(language.say(words), file=sys.stderr, flush=True)
