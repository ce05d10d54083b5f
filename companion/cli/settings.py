"""`settings`: where the settings file is."""

import click

from companion.formats.settings import FILE_NAME, template
from companion.formats.text import write_text
from companion.storage.data_directory import find_data_directory, make_data_directory


@click.command()
def settings() -> None:
    """Print the path of the settings file, making a commented one if there is none."""
    path = find_data_directory() / FILE_NAME
    if not path.exists():
        make_data_directory(path.parent)
        write_text(path, template())
    print(path)
