"""`deck`: which tag is which card."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click

from companion.cli.language import chosen_language
from companion.cli.options import make_config, output_options, reader_option
from companion.engine.errors import BadInput
from companion.formats.deck_file import read_deck, write_deck
from companion.formats.settings import read_settings
from companion.formats.text import read_lines, write_text
from companion.games.decks import find_deck
from companion.language.text import Plural
from companion.menus.check_deck import CheckDeck
from companion.menus.commands import Open, Several
from companion.menus.enrol import enrolment
from companion.menus.home import Home
from companion.menus.page import Page
from companion.menus.situation import holds_secrets
from companion.storage.data_directory import find_data_directory
from companion.storage.store import Store, open_store
from companion.table.runner import Runner


@click.group()
def deck() -> None:
    """Enrol, check, import or export the tags of a GAME: 6nimmt, inchiki or controls."""


@deck.command("import")
@click.argument("game")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def import_deck(game: str, file: Path) -> None:
    """Make FILE the deck. A file with any bad row changes nothing."""
    chosen, home = find_deck(game), find_data_directory()
    tags = read_deck(chosen, read_lines(file))
    with open_store(home, "write") as store:
        before = store.tags.of_deck(chosen)
        if set(before) - set(tags):
            kept = next(
                path
                for n in count(1)
                if not (path := home / f"{chosen.name}-before-{n}.csv").exists()
            )
            write_text(kept, write_deck(before))
            print(f"The deck as it was is kept in {kept}")
        store.tags.replace_deck(chosen, tags)
    done = Plural(
        "Imported {count} tag for {deck}.",
        "Imported {count} tags for {deck}.",
        len(tags),
        deck=chosen.title,
    )
    print(chosen_language().say(done))


@deck.command("export")
@click.argument("game")
def export_deck(game: str) -> None:
    """Print the deck file."""
    chosen = find_deck(game)
    with open_store(find_data_directory()) as store:
        tags = store.tags.of_deck(chosen)
        if any(
            tag.replacement and chosen.is_secret(tag.word) for tag in tags
        ) and holds_secrets(store.journal.latest()):
            tags = [
                tag
                for tag in tags
                if not (tag.replacement and chosen.is_secret(tag.word))
            ]
            click.echo(
                "New stickers of secret cards are left out until the round is over.",
                err=True,
            )
    print(write_deck(tags), end="")


@deck.command()
@click.argument("game")
@reader_option
@output_options
def enrol(game: str, **table: Any) -> None:
    """Tap each card in turn. Stop at any time: the next run goes on from there."""
    chosen = find_deck(game)
    _open(lambda store: enrolment(store.tags, chosen), table)


@deck.command()
@click.argument("game")
@reader_option
@output_options
def check(game: str, **table: Any) -> None:
    """Name any tapped card, and list those not yet seen."""
    chosen = find_deck(game)
    _open(lambda _store: CheckDeck(chosen), table)


def _open(page: Callable[[Store], Page], table: dict[str, Any]) -> None:
    config = make_config(read_settings(find_data_directory()), **table)
    if not config.readers:
        raise BadInput(
            "This needs a reader. Add --reader rc522, or choose one on the home screen."
        )
    with open_store(find_data_directory(), "play") as store:
        runner = Runner(store, replace(config, game=store.journal.latest()))
        runner.run(Several(Open(Home()), Open(page(store))))
