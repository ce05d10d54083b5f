"""`review`: was it luck, or was it me? It works beside a running table."""

import json
from pathlib import Path

import click

from companion.cli.common_options import game_id_argument, json_option
from companion.cli.games import html_option, saved_recap
from companion.cli.language import chosen_language
from companion.cli.printing import deliver
from companion.cli.stores import open_data
from companion.engine import review_texts
from companion.engine.review import Review
from companion.language.text import Words, sentences
from companion.table.studies import Studies, to_the_end


@click.command()
@game_id_argument
@json_option
@html_option
def review(game_id: int | None, as_json: bool, html: Path | None) -> None:
    """Tell luck from choices in the latest game, or in game ID."""
    if as_json and html:
        raise click.UsageError("Choose --json or --html, not both.")
    language = chosen_language()
    with open_data() as store:
        game = store.journal.load(game_id)
        if html:
            deliver(html, saved_recap(store, game, language), language)
            return
        found = to_the_end(Studies(store.journal).of_game(game))
    if as_json:
        print(json.dumps(found.figures, default=language.say))
    else:
        paragraphs = ("\n".join(map(language.say, each)) for each in _parts(found))
        print("\n\n".join(filter(None, paragraphs)))


def _parts(found: Review) -> list[tuple[Words, ...]]:
    return [
        review_texts.accounts_in_words(found),
        (sentences(*found.gist),),
        *((review_texts.in_full(play),) for play in found.turning_points),
        found.notes,
    ]
