"""`restore`: brings a backup back."""

from contextlib import closing
from pathlib import Path

import click

from companion.cli.language import chosen_language
from companion.cli.stores import open_data, warn
from companion.engine.errors import BadInput
from companion.language.text import Text, Words
from companion.storage.backup import open_backup, restore_backup
from companion.storage.database import Database
from companion.storage.errors import InUse, SetAside


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def restore(file: Path) -> None:
    """Bring back the backup FILE. What it replaces is kept."""
    with closing(
        open_backup(Path("/dev/stdin") if str(file) == "-" else file)
    ) as saved:
        try:
            done = _restore(saved)
        except SetAside as rescued:
            warn(rescued.words)
            done = _restore(saved)
    print(chosen_language().say(done))


def _restore(saved: Database) -> Words:
    try:
        with open_data("play") as store:
            return restore_backup(store.database, saved)
    except InUse:
        raise BadInput(
            Text(
                "A companion is already running, so nothing was restored. Quit it, "
                "and restore again. If it starts by itself at boot, run "
                "`sudo systemctl stop 'companion-*'`, restore again, and then run "
                "`sudo reboot`."
            )
        ) from None
