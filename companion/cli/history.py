"""`history`: the stored games."""

import click

from companion.cli.common_options import json_option
from companion.cli.language import chosen_language
from companion.cli.printing import print_json
from companion.cli.stores import open_data
from companion.formats.history import headline, records_grid, rounds_grid, scores_csv
from companion.formats.round_headings import ENTERED_NOTE
from companion.language.language import Language
from companion.language.text import Text
from companion.outputs.plain import grid_text
from companion.storage.journal import Summary


@click.command()
@json_option
@click.option(
    "--csv", "as_csv", is_flag=True, help="Print every score, for a spreadsheet."
)
def history(as_json: bool, as_csv: bool) -> None:
    """List stored games, newest first, then each player's record."""
    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    with open_data() as store:
        summaries = store.journal.summaries(marked=True)
    if as_json:
        for summary in summaries:
            print_json(summary.as_json())
    elif as_csv:
        print(scores_csv(summaries), end="")
    else:
        print(_text(summaries, chosen_language()))


def _text(summaries: list[Summary], language: Language) -> str:
    if not summaries:
        return language.say(Text("No game is stored yet."))
    parts = []
    for game in summaries:
        scores = grid_text(rounds_grid(game.scores, game.rounds), language)
        parts.append(f"{language.say(headline(game))}\n{scores}")
    if any(sheet["entered"] for game in summaries for sheet in game.rounds):
        parts.append(language.say(ENTERED_NOTE))
    if any(game.finished for game in summaries):
        parts.append(grid_text(records_grid(summaries), language))
    return "\n\n".join(parts)
