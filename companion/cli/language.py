"""`--language`, which every command takes, and what decides without it."""

import os

import click

from companion.engine.errors import BadInput
from companion.formats.settings import Settings, read_settings
from companion.language.catalogues import (
    available_languages,
    language_of_locale,
    load_language,
)
from companion.language.language import Language
from companion.storage.data_directory import find_data_directory

#: In `Context.meta`, which a command shares with the groups above it.
_KEY = "companion.language"


def add_language_option(command: click.Command) -> None:
    """To the command, and to every command beneath it."""
    option = click.Option(
        ["--language"],
        type=click.Choice(available_languages(), case_sensitive=False),
        callback=_remember,
        expose_value=False,
        help="For this run. Otherwise the settings decide, then the locale.",
    )
    command.params.append(option)
    if isinstance(command, click.Group):
        for beneath in command.commands.values():
            add_language_option(beneath)


def language_given() -> str | None:
    """The code on the command line, if there is one."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_KEY) if context else None


def language_with(settings: Settings) -> Language:
    """Of the running command: the option, or the setting, or the locale."""
    code = language_given() or settings.language
    return load_language(code) if code else language_of_locale(os.environ)


def chosen_language() -> Language:
    """For a command that needs nothing else of the settings, and so survives a slip."""
    try:
        return language_with(read_settings(find_data_directory()))
    except (BadInput, OSError):
        return language_with(Settings())


def _remember(context: click.Context, _: click.Parameter, code: str | None) -> None:
    if code is not None:
        context.meta[_KEY] = code
