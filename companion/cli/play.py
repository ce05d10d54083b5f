"""`play`, `home` and `kiosk`: the commands that open a table."""

from dataclasses import replace
from typing import Any

import click

from companion.cli.language import language_given
from companion.cli.options import GAMES_HELP, make_config, output_options, reader_option
from companion.cli.stores import open_data
from companion.engine.errors import BadInput
from companion.engine.names import split_names
from companion.engine.setup import Setup
from companion.formats.settings import (
    last_working_settings,
    read_settings,
    remember_as_working,
)
from companion.games.setup import make_setup, parse_computers, parse_options
from companion.menus.home import Home
from companion.menus.page import Open
from companion.menus.settings.languages import FirstLanguage
from companion.menus.setup.seats import setup_from_deck
from companion.scene.device_faults import fault_words
from companion.state.commands import CloseAll, Command, Resume, Several, Start
from companion.storage.data_directory import find_data_directory
from companion.storage.store import SetAside
from companion.table.config import RunConfig
from companion.table.resting import resting_uids
from companion.table.runner import Runner
from hardware.faults import DeviceFault

LATEST = 0


@click.command(epilog=GAMES_HELP)
@click.argument("game", required=False)
@click.option("--players", metavar="A,B,C", help="Names in seat order, clockwise.")
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY=VALUE",
    help="A rule option. May be repeated.",
)
@click.option(
    "--computer",
    "computers",
    multiple=True,
    metavar="NAME[=LEVEL]",
    help="That player is a computer: easy, normal or strong. May be repeated.",
)
@click.option("--seed", type=int, help="The computers choose the same in every run.")
@click.option(
    "--resume",
    type=click.IntRange(LATEST, 2**62),
    is_flag=False,
    flag_value=LATEST,
    metavar="[ID]",
    help="Go on with the latest game, or with this one.",
)
@reader_option
@output_options
def play(
    game: str | None,
    players: str | None,
    options: tuple[str, ...],
    computers: tuple[str, ...],
    seed: int | None,
    resume: int | None,
    **table: Any,
) -> None:
    """Start a GAME, or resume one."""
    is_new = game or options or computers or players is not None or seed is not None
    if resume is not None and is_new:
        raise click.UsageError(
            "--resume goes on with a stored game, "
            "so it takes no GAME, --players, --option, --computer or --seed."
        )
    if resume is not None:
        _resume(resume or None, table)
    elif game is None or players is None:
        raise click.UsageError("Name a GAME and its --players, or use --resume.")
    else:
        names, chosen = split_names(players), parse_options(options)
        levels = parse_computers(computers, names)
        _start(make_setup(game, names, chosen, levels, seed), chosen, table)


@click.command()
@reader_option
@output_options
def home(**table: Any) -> None:
    """Open the home screen, as plain `companion` does."""
    _open_patiently(table, resume=False)


@click.command()
@reader_option
@output_options
def kiosk(**table: Any) -> None:
    """Resume an unfinished game, or open the home screen. For starting at boot."""
    _open_patiently(table, resume=True)


def _start(plain: Setup, options: dict[str, str], table: dict[str, Any]) -> None:
    config = make_config(read_settings(find_data_directory()), **table)
    with open_data("play") as store:
        setup = setup_from_deck(store.tags, plain, options)
        Runner(store, config).run(Start(setup))


def _resume(game_id: int | None, table: dict[str, Any]) -> None:
    config = make_config(read_settings(find_data_directory()), **table)
    with open_data("play") as store:
        game = store.journal.load(game_id)
        config = replace(config, resting=resting_uids(store, game, config))
        Runner(store, config).run(Resume(game))


def _patient_config(table: dict[str, Any]) -> RunConfig:
    """What goes wrong is said on the screen, since nobody sees standard error."""
    directory = find_data_directory()
    try:
        config = make_config(read_settings(directory), **table)
        remember_as_working(directory)
    except (BadInput, DeviceFault) as error:
        # A slip in one setting must not take away the reader, the only way in.
        config = make_config(last_working_settings(directory), **table)
        notice = error.words if isinstance(error, BadInput) else fault_words(error)
        config = replace(config, notices=[notice])
    return replace(config, patient=True)


def _open_patiently(table: dict[str, Any], resume: bool) -> None:
    config = _patient_config(table)
    try:
        _open_latest(config, resume)
    except SetAside:
        _open_latest(config, resume)  # the table shows the rescue's report itself


def _open_latest(config: RunConfig, resume: bool) -> None:
    with open_data("play") as store:
        game = store.journal.latest()
        config = replace(config, game=game, resting=resting_uids(store, game, config))
        Runner(store, config).run(_first_screen(config, resume))


def _first_screen(config: RunConfig, resume: bool) -> Command:
    game = config.game
    if resume and game is not None and not game.timeline.match.finished:
        return CloseAll()
    has_language = bool(config.settings.language or language_given())
    is_first_start = game is None and not has_language
    if is_first_start and not config.headless:
        return Several(Open(Home()), Open(FirstLanguage(Home())))
    return Open(Home())
