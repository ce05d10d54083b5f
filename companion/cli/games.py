"""`status`, `export` and `recap`: one stored game. They work beside a running table."""

from pathlib import Path

import click

from companion.cli.common_options import game_id_argument, json_option
from companion.cli.language import chosen_language
from companion.cli.printing import deliver, print_view
from companion.cli.stores import open_data
from companion.formats.recap_page import write_recap_page
from companion.formats.record import write_record
from companion.language.language import Language
from companion.outputs.plain import recap_text, view_text
from companion.storage.journal import StoredGame
from companion.storage.profiles import load_roster
from companion.storage.store import Store

html_option = click.option(
    "--html",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save it as one web page. - is standard output.",
)


@click.command()
@game_id_argument
@json_option
def status(game_id: int | None, as_json: bool) -> None:
    """Print the latest game's view, or that of game ID."""
    game = _load(game_id)
    # Not the number of inputs, which a restore takes back.
    view_id = f"{game.uuid}-{game.revision}"
    print_view(game.timeline, view_id, as_json, chosen_language())


@click.command()
@game_id_argument
def export(game_id: int | None) -> None:
    """Print the latest game, or game ID, as a record. A face-down play is left out."""
    print(write_record(_load(game_id).timeline), end="")


@click.command()
@game_id_argument
@html_option
@click.option("--steps", is_flag=True, help="Print the table after each trick or turn.")
def recap(game_id: int | None, html: Path | None, steps: bool) -> None:
    """Print the recap of the latest game, or of game ID."""
    if steps and str(html) == "-":
        raise click.UsageError("Standard output takes --html - or --steps, not both.")
    language = chosen_language()
    with open_data() as store:
        game = store.journal.load(game_id)
        page = saved_recap(store, game, language) if html else ""
    timeline = game.timeline
    for chapter in timeline.chapters() if steps else ():
        print(view_text(chapter.view(), language), end="\n\n")
    if html:
        deliver(html, page, language)
    else:
        print(recap_text(timeline.view(), timeline.match.recap(), language))


def saved_recap(store: Store, game: StoredGame, language: Language) -> str:
    """With its review."""
    from companion.table.studies import Studies, to_the_end  # slow to load

    view, recap = game.timeline.view(), game.timeline.match.recap()
    review = to_the_end(Studies(store.journal).of_game(game))
    return write_recap_page(view, recap, language, load_roster(store.notes), review)


def _load(game_id: int | None) -> StoredGame:
    with open_data() as store:
        return store.journal.load(game_id)
