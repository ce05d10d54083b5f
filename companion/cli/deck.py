"""`deck`: which tag is which card."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

import click

from companion.cli.common_options import encoding_option
from companion.cli.language import chosen_language
from companion.cli.options import GAMES_HELP, make_config, output_options, reader_option
from companion.cli.stores import open_data, warn
from companion.engine.errors import BadInput
from companion.formats.deck_file import read_deck, write_deck
from companion.formats.deck_uids import UidForm
from companion.formats.settings import read_settings
from companion.formats.text import read_lines, write_text
from companion.games.decks import Deck, Tag, find_deck
from companion.language.text import Plural, Text
from companion.menus.enrolment.check_deck import CheckDeck
from companion.menus.enrolment.enrol import enrolment
from companion.menus.home import Home
from companion.menus.page import Open, Page
from companion.state.commands import Several
from companion.state.table_state import holds_secrets
from companion.storage.data_directory import find_data_directory
from companion.storage.store import Store
from companion.table.runner import Runner


@click.group(epilog=GAMES_HELP)
def deck() -> None:
    """Enrol, check, import or export the tags of a GAME, or of `controls`."""


@deck.command("import")
@click.argument("game")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--uids",
    type=click.Choice([form.value for form in UidForm], case_sensitive=False),
    default=UidForm.HEX.value,
    help="decimal: as the numbers that a keyboard-like USB reader types. "
    "mfrc522: as those that SimpleMFRC522 prints.",
)
@encoding_option
def import_deck(game: str, file: Path, uids: str, encoding: str | None) -> None:
    """Make FILE the deck. A file with any bad row changes nothing."""
    chosen = find_deck(game)
    found = read_deck(chosen, read_lines(file, encoding=encoding), UidForm(uids))
    with open_data("write") as store:
        shown, withheld = _by_secrecy(store, chosen)
        if dropped := set(shown) - set(found.tags):
            copy = _keep_a_copy(store.home, chosen, shown)
            kept = Text(
                "Tags that the file drops or changes: {count}. "
                "The deck as it was is kept in {path}",
                count=len(dropped),
                path=str(copy),
            )
            print(chosen_language().say(kept))
        in_file = {tag.uid for tag in found.tags}
        staying = [tag for tag in withheld if tag.uid not in in_file]
        store.tags.replace_deck(chosen, [*found.tags, *staying])
    for warning in found.warnings:
        click.echo(warning, err=True)
    if staying:
        warn(Text("New stickers of secret cards stay in the deck."))
    done = Plural(
        "Imported {count} tag for {deck}.",
        "Imported {count} tags for {deck}.",
        len(found.tags),
        deck=chosen.title,
    )
    print(chosen_language().say(done))


@deck.command("export")
@click.argument("game")
def export_deck(game: str) -> None:
    """Print the deck file."""
    with open_data() as store:
        shown, withheld = _by_secrecy(store, find_deck(game))
    if withheld:
        warn(
            Text(
                "New stickers of secret cards are left out until the round is over. "
                "Export again then, for a whole copy."
            )
        )
    print(write_deck(shown), end="")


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
    with open_data("play") as store:
        runner = Runner(store, replace(config, game=store.journal.latest()))
        runner.run(Several(Open(Home()), Open(page(store))))


def _by_secrecy(store: Store, chosen: Deck) -> tuple[list[Tag], list[Tag]]:
    """The tags that a file may show, and those that it may not.

    The table saw which card got a new sticker, so its row would give that card away.
    """
    tags = store.tags.of_deck(chosen)
    withheld = [tag for tag in tags if tag.replacement and chosen.is_secret(tag.word)]
    if not withheld or not holds_secrets(store.journal.latest()):
        return tags, []
    return [tag for tag in tags if tag not in withheld], withheld


def _keep_a_copy(home: Path, chosen: Deck, tags: list[Tag]) -> Path:
    paths = (home / f"{chosen.name}-before-{number}.csv" for number in count(1))
    free = next(path for path in paths if not path.exists())
    write_text(free, write_deck(tags))
    return free
