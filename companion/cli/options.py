"""The options of a command that runs a table or opens its readers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import click

from companion.cli.language import language_with
from companion.engine.errors import BadInput
from companion.formats.settings import Settings
from companion.games.registry import GAMES
from companion.menus.settings.pads import MOST_SEATS
from companion.table.config import RunConfig, reader_options
from hardware.readers.specs import FORMS, make_readers

Command = TypeVar("Command", bound=Callable[..., Any])
GAMES_HELP = f"GAME is one of: {', '.join(GAMES)}."


def reader_option(command: Command) -> Command:
    pad = click.option(
        "--pad",
        "pads",
        multiple=True,
        metavar="R",
        help="The reader under a seat's mat. Once for each seat from the first, "
        "with '' for a seat that has none.",
    )
    reader = click.option(
        "--reader",
        "readers",
        multiple=True,
        metavar="R",
        help=f"One of {FORMS}. May be repeated.",
    )
    return reader(pad(command))


def output_options(command: Command) -> Command:
    for option in (
        click.option("--table", metavar="NAME", help="This table's name in the club."),
        click.option("--club", metavar="HOST:PORT", help="Join that club's broker."),
        click.option(
            "--voice/--no-voice",
            default=None,
            help="Speak takes, verdicts, questions and menus.",
        ),
        click.option(
            "--remote/--no-remote",
            default=None,
            help="Let paired phones work the table. Needs --web.",
        ),
        click.option("--web", metavar="HOST:PORT", help="Serve the page for phones."),
        click.option(
            "--headless",
            is_flag=True,
            help="No dashboard: print each view, and read words.",
        ),
    ):
        command = option(command)
    return command


@dataclass(frozen=True)
class ChosenReaders:
    #: Every reader, the pads too.
    specs: list[str]
    pads: Sequence[str]


def choose_readers(
    settings: Settings, readers: Sequence[str] = (), pads: Sequence[str] = ()
) -> ChosenReaders:
    """Each option replaces its own setting. A reader that is named as a pad is one."""
    pads = pads or settings.pads
    if len(pads) > MOST_SEATS:
        raise BadInput(
            f"There are {len(pads)} pads, and no game has more than {MOST_SEATS} "
            "seats. Name the others as readers."
        )
    middle = [spec for spec in readers or settings.readers if spec not in pads]
    return ChosenReaders([*middle, *filter(None, pads)], pads)


def make_config(
    settings: Settings,
    readers: Sequence[str],
    headless: bool,
    web: str | None,
    voice: bool | None,
    pads: Sequence[str] = (),
    club: str | None = None,
    table: str | None = None,
    remote: bool | None = None,
) -> RunConfig:
    """The command line wins over the settings file."""
    chosen = replace(
        settings,
        web=settings.web if web is None else web,
        remote=settings.remote if remote is None else remote,
        voice=settings.voice if voice is None else voice,
        club=settings.club if club is None else club,
        table=settings.table if table is None else table,
    )
    if table is not None and chosen.club is None:
        raise click.UsageError("--table names this table at a club. Add --club too.")
    wanted = choose_readers(settings, readers, pads)
    opened = make_readers(wanted.specs, reader_options(settings))
    language = language_with(settings)
    return RunConfig(opened, chosen, headless, language=language, pads=wanted.pads)
