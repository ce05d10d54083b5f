"""The page's HTML before any scene has come, with the words that never change."""

from companion.formats.markup import render
from companion.games.registry import GAMES
from companion.language.language import Language
from companion.language.text import Text, TextIn
from companion.outputs.web.drawing import PRODUCT
from companion.outputs.web.wording import (
    LINK_STATES,
    SWITCH,
    languages_on_offer,
    worded,
)

_IN_THE_HTML = {
    "product": PRODUCT,
    "switch": SWITCH,
    "no_script": Text("This page needs JavaScript."),
    "scores": Text("Scores"),
    "bgstats": Text("Log it in BG Stats"),
    "save_recap": Text("Save the recap"),
    "send": Text("Send"),
    "cards": TextIn("a button: all cards, and a line for typing", "More"),
}
_FOR_THE_SCRIPTS = {
    **LINK_STATES,
    "round": TextIn("before the numbers of the rounds", "Round"),
    "left": TextIn("a player has gone", "left"),
    "won": TextIn("beside a player's name", "winner"),
    "unpaired": Text(
        "This phone is not paired, so it can only watch. "
        "Scan the pairing code at the table."
    ),
    "behind": Text("The table has moved on. Look again before you press."),
    "unsent": Text("The table did not answer. Look again before you press."),
    "doubled": Text("Pressed twice, and counted once."),
    "dropped": Text("What you pressed after that did not count."),
    "downloaded": Text("It is in this phone's downloads too."),
    "too_fast": Text("That was too much at once. Wait a moment, and try again."),
    "too_long": Text("That is too long. Type less at once."),
}


def shell_html(language: Language) -> str:
    return render(
        "page.html",
        language,
        package=__package__,
        words=_IN_THE_HTML,
        languages=languages_on_offer(),
        given={"words": worded(_FOR_THE_SCRIPTS, language), "games": list(GAMES)},
    )
