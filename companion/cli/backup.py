"""`backup`: everything stored, as one file."""

from pathlib import Path

import click

from companion.cli.language import chosen_language
from companion.cli.stores import open_data
from companion.storage.backup import save_backup


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Save games, decks and settings as FILE. A table may be running."""
    if str(file) == "-":
        raise click.UsageError("A backup is saved as a file. Name one, as in backup.db")
    with open_data() as store:
        print(chosen_language().say(save_backup(store.database, file)))
