"""`cards`: the sheet of control cards."""

from collections.abc import Sequence
from pathlib import Path

import click

from companion.cli.language import chosen_language
from companion.cli.printing import deliver
from companion.cli.stores import open_data
from companion.engine.errors import BadInput
from companion.engine.names import clean_names, split_names
from companion.formats.card_sheet import USUAL_PLACES, write_card_sheet
from companion.games.decks import CONTROL_DECK, CONTROLS
from companion.language.language import Language
from companion.language.text import Text, sentences
from companion.scene.roster import Roster
from companion.storage.profiles import load_roster, save_roster


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--players", default="", metavar="A,B,C", help="Add a name card for each."
)
@click.option("--all", "with_extras", is_flag=True, help="Add the extra control cards.")
@click.option(
    "--places",
    type=click.IntRange(0, 104),
    default=USUAL_PLACES,
    show_default=True,
    help="Of the mat for a computer's cards. 0 leaves the mat out.",
)
def cards(file: Path, players: str, with_extras: bool, places: int) -> None:
    """Save a printable sheet of control cards as FILE, a web page. `-` prints it."""
    language, names = chosen_language(), clean_names(split_names(players))
    roster = _with_badges_for(names, language) if names else Roster()
    controls = CONTROLS if with_extras else CONTROL_DECK.cards
    sheet = write_card_sheet(names, roster, language, controls, places)
    if deliver(file, sheet, language):
        print(language.say(Text("Open it in a browser, and print it at 100 %.")))


def _with_badges_for(names: Sequence[str], language: Language) -> Roster:
    """Stored, so that the screen shows each player as their card does."""
    try:
        with open_data("write") as store:
            roster = load_roster(store.notes).including(names)
            save_roster(store.notes, roster)
    except BadInput as error:
        loss = Text("The table may give these players other pictures than the cards.")
        click.echo(language.say(sentences(error.words, loss)), err=True)
        return Roster()
    return roster
