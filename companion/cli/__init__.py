"""The `companion` command: one small module for each subcommand."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from pkgutil import resolve_name
from typing import Any

import click

from companion.cli.language import add_language_option, chosen_language
from companion.engine.errors import Explained
from hardware.faults import DeviceFault

#: Where each command is. Only the one that runs is imported, as a Pi is slow to start.
COMMANDS = {
    "backup": "backup:backup",
    "cards": "cards:cards",
    "club": "club:club",
    "deck": "deck:deck",
    "demo": "demo:demo",
    "doctor": "doctor:doctor",
    "export": "games:export",
    "history": "history:history",
    "home": "play:home",
    "hotspot": "pair:hotspot",
    "import": "importing:import_records",
    "kiosk": "play:kiosk",
    "pair": "pair:pair",
    "play": "play:play",
    "recap": "games:recap",
    "replay": "replay:replay",
    "restore": "restore:restore",
    "review": "review:review",
    "scan": "scan:scan",
    "settings": "settings:settings",
    "status": "games:status",
}


class Commands(click.Group):
    """Loads a command when it is called, and says its error in the user's language."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            command = resolve_name(f"{__name__}.{COMMANDS[cmd_name]}")
            add_language_option(command)
            self.add_command(command)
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
        from companion.cli.play import home

        context.invoke(home)


add_language_option(companion)


def main() -> None:
    atexit.register(gc.freeze)  # a last collection is a tenth of a short command
    # NumPy would start a thread for each core, for sums that we never ask of it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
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
