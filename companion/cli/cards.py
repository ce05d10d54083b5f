"""`cards`: the sheet of control cards."""

from pathlib import Path

import click

from companion.engine.names import clean_names, split_names
from companion.formats.card_sheet import write_card_sheet
from companion.formats.text import write_text


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--players", default="", metavar="A,B,C", help="Add a name card for each."
)
def cards(file: Path, players: str) -> None:
    """Save a printable sheet of control cards as FILE, a web page."""
    write_text(file, write_card_sheet(clean_names(split_names(players))))
    print(f"Saved as {file}. Open it in a browser, and print it at 100 %.")
