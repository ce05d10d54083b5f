"""`import`: records into the history."""

from pathlib import Path

import click

from companion.cli.common_options import encoding_option
from companion.cli.language import chosen_language
from companion.cli.stores import open_data
from companion.club.history import id_of_record
from companion.engine.errors import BadInput, Explained
from companion.engine.timeline import Timeline
from companion.formats.record import read_record, write_record
from companion.language.text import Text, Words
from companion.storage.journal import Added


@click.command("import")
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False),
)
@encoding_option
def import_records(files: tuple[Path, ...], encoding: str | None) -> None:
    """Add game records to the history. A game that is there is not added again."""
    language = chosen_language()
    timelines = [_replayed(file, encoding) for file in files]
    with open_data("write") as store:
        for file, timeline in zip(files, timelines, strict=True):
            added = store.journal.add(timeline, id_of_record(write_record(timeline)))
            print(language.say(_outcome(file, added)))


def _replayed(file: Path, encoding: str | None) -> Timeline:
    try:
        return read_record(file, encoding)
    except Explained as error:
        raise BadInput(
            Text(
                "{file}: {cause} Nothing was imported.",
                file=str(file),
                cause=error.words,
            )
        ) from None


def _outcome(file: Path, added: Added) -> Words:
    name, number = str(file), added.game.id
    if not added.is_new:
        return Text(
            "{file} is there already, as game {number}.", file=name, number=number
        )
    if added.game.timeline.match.finished:
        return Text("{file} is now game {number}.", file=name, number=number)
    return Text(
        "{file} is now game {number}. It is not finished, so it has no winner yet.",
        file=name,
        number=number,
    )
