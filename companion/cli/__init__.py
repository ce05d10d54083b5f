"""The `companion` command: one small module for each subcommand."""

import io
import sys
from contextlib import suppress
from typing import Any

import click

from companion.cli import (
    backup,
    cards,
    deck,
    demo,
    doctor,
    games,
    history,
    importing,
    pair,
    play,
    replay,
    restore,
    scan,
    settings,
)
from companion.cli.language import add_language_option, chosen_language
from companion.engine.errors import Explained
from hardware.faults import DeviceFault


class Commands(click.Group):
    """Ends with an error that a person can put right, in that person's language."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*super().list_commands(ctx), "club"})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name == "club" and cmd_name not in self.commands:
            from companion.cli.club import club  # a family's table never loads it

            add_language_option(club)
            self.add_command(club)
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Explained as error:
            sys.exit(chosen_language().say(error.words))


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="card-table-companion")
@click.pass_context
def companion(context: click.Context) -> None:
    """A referee for real cards. With no command, opens the home screen."""
    if context.invoked_subcommand is None:
        context.invoke(play.home)


for command in (
    backup.backup,
    cards.cards,
    deck.deck,
    demo.demo,
    doctor.doctor,
    games.export,
    games.recap,
    games.status,
    history.history,
    importing.import_records,
    pair.hotspot,
    pair.pair,
    play.home,
    play.kiosk,
    play.play,
    replay.replay,
    restore.restore,
    scan.scan,
    settings.settings,
):
    companion.add_command(command)
add_language_option(companion)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Records and decks are UTF-8 in any locale.
        sys.stdout.reconfigure(line_buffering=True, encoding="utf-8", errors="replace")
    try:
        companion(prog_name="companion")
    except DeviceFault as error:
        sys.exit(str(error))
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries to flush it again at exit
        place = error.filename or "standard output"
        sys.exit(f"Cannot use {place}: {error.strerror}. Check the disk.")
