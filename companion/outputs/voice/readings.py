"""What the table hears when it asks for the scores, the rows or the turn."""

from companion.engine.inputs import Control
from companion.engine.texts import each_with_number
from companion.engine.view import View
from companion.games.registry import presentation_of
from companion.language.text import Text, Words, with_commas
from companion.outputs.plain_on_fault import plain_on_fault
from companion.scene.scene import Scene


def reading(request: Control, view: View) -> Words:
    """The answer to a request. What to repeat, only the voice knows."""
    match request:
        case Control.SCORES:
            return standings(view)
        case Control.ROWS:
            return plain_on_fault(Text("The voice"), _board, Scene(view))
        case Control.TURN:
            return view.prompt.ask
        case _:
            return ""


def _board(scene: Scene) -> Words:
    assert scene.view
    return presentation_of(scene.view).read_board(scene.view)


def standings(view: View) -> Words:
    ranks = view.ranks()
    best_first = {
        name: view.scores[name] for name in sorted(ranks, key=ranks.__getitem__)
    }
    scores = with_commas(each_with_number(best_first))
    return Text("The scores, best first: {scores}.", scores=scores)
