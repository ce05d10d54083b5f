"""`replay`: the result of a record."""

from pathlib import Path

import click

from companion.cli.language import chosen_language
from companion.cli.options import json_option
from companion.cli.printing import print_view
from companion.formats.record import replay_record
from companion.formats.text import read_lines


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def replay(file: Path, as_json: bool) -> None:
    """Apply a game record and print the result. Stores nothing."""
    timeline = replay_record(read_lines(file))
    print_view(
        timeline, f"record-{len(timeline.line.steps)}", as_json, chosen_language()
    )
