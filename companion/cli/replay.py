"""`replay`: the result of a record."""

from pathlib import Path

import click

from companion.cli.common_options import encoding_option, json_option
from companion.cli.language import chosen_language
from companion.cli.printing import print_view
from companion.formats.record import read_record


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
@encoding_option
def replay(file: Path, as_json: bool, encoding: str | None) -> None:
    """Apply a game record and print the result. Stores nothing."""
    timeline = read_record(file, encoding)
    print_view(
        timeline, f"record-{len(timeline.history.steps)}", as_json, chosen_language()
    )
