"""What several commands share."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import click

from companion.cli.language import chosen_language
from companion.formats.settings import Settings
from companion.table.config import RunConfig
from hardware.readers.specs import make_readers

Command = TypeVar("Command", bound=Callable[..., Any])
GAME_ID = click.IntRange(1, 2**62)

reader_option = click.option(
    "--reader",
    "readers",
    multiple=True,
    metavar="R",
    help="rc522, rc522:BUS.DEVICE, pn532:PORT, rdm6300:PORT, lines:PORT or usb:PATH. May be repeated.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, one object a line."
)
game_id_argument = click.argument(
    "game_id", metavar="[ID]", type=GAME_ID, required=False
)


def output_options(command: Command) -> Command:
    for option in (
        click.option(
            "--voice/--no-voice",
            default=None,
            help="Speak each play, through espeak-ng.",
        ),
        click.option(
            "--web", metavar="HOST:PORT", help="Serve the read-only page for phones."
        ),
        click.option(
            "--headless",
            is_flag=True,
            help="No dashboard: print each view, and read words.",
        ),
    ):
        command = option(command)
    return command


def make_config(
    settings: Settings,
    readers: Sequence[str],
    headless: bool,
    web: str | None,
    voice: bool | None,
) -> RunConfig:
    """The command line wins over the settings file."""
    chosen = replace(
        settings,
        web=settings.web if web is None else web,
        voice=settings.voice if voice is None else voice,
    )
    opened = make_readers(readers or settings.readers)
    return RunConfig(opened, chosen, headless, language=chosen_language())
