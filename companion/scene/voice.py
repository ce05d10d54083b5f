"""How the table wants to be spoken to, and what it can ask to hear."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from companion.engine.inputs import Control
from companion.engine.texts import each_with_number
from companion.engine.view import View
from companion.language.text import Text, Words, sentences, with_commas

#: None of these changes the game, so none is stored.
REQUESTS = (Control.REPEAT, Control.SCORES, Control.ROWS, Control.TURN)
BRIEF, FULL = MODES = ("brief", "full")
DEFAULT_DEVICE = "default"


@dataclass(frozen=True)
class VoiceSettings:
    is_on: bool = False
    #: Every card and every prompt, for a player who cannot see the table.
    is_full: bool = False
    #: ALSA's name for it.
    device: str = DEFAULT_DEVICE


def games_own(view: View, function: str) -> Callable[..., Any] | None:
    """A function of the game's `voice` module. A game needs neither."""
    if find_spec(f"{view.package}.voice") is None:
        return None
    return getattr(view.part("voice"), function, None)


def reading(request: Control, view: View) -> Words:
    """The answer to a request. What to repeat, only the voice knows."""
    match request:
        case Control.SCORES:
            return standings(view)
        case Control.ROWS:
            return _board(view)
        case Control.TURN:
            return view.prompt.ask
        case _:
            return ""


def _board(view: View) -> Words:
    as_printed = getattr(view.part("texts"), "board_lines", None)
    read = games_own(view, "read_board") or as_printed
    if read is None:
        return sentences(*view.happened, view.prompt.ask)
    return sentences(*read(view.board) or [Text("No card is on the table.")])


def standings(view: View) -> Words:
    ranks = view.ranks()
    best_first = {
        name: view.scores[name] for name in sorted(ranks, key=ranks.__getitem__)
    }
    scores = with_commas(each_with_number(best_first))
    return Text("The scores, best first: {scores}.", scores=scores)
