"""How a command opens the data directory."""

from contextlib import AbstractContextManager

import click

from companion.cli.language import chosen_language
from companion.language.text import Words
from companion.storage.data_directory import find_data_directory
from companion.storage.store import Purpose, Store, open_store


def open_data(purpose: Purpose = "read") -> AbstractContextManager[Store]:
    """A rescue shows its progress on standard error, in the command's language."""
    return open_store(find_data_directory(), purpose, warn)


def warn(words: Words) -> None:
    click.echo(chosen_language().say(words), err=True)
