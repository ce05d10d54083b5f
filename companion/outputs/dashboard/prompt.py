"""What someone must do now: in large letters, and as a sentence."""

from rich.cells import cell_len

from companion.engine.computer_facts import MoveCardsFirst
from companion.engine.prompts import DealFirst, Prompt
from companion.engine.view import View
from companion.language.text import Name, Text, Words, brief, sentences
from companion.outputs.dashboard.banner import large_banner, plain_banner
from companion.outputs.dashboard.parts import Passage, Room
from companion.painting.palette import BAD, BLACK, GOOD, PROMPT, Ink, ink
from companion.scene.scene import Outcome, Scene

#: The console's letters are whole cells, so with fewer lines the cards need them all.
LARGE_ON_CONSOLE_FROM = 40


def prompt_banner(room: Room, scene: Scene, view: View) -> Passage:
    headlines, pen = headlines_for(view.prompt), _ink(room, view)
    if scene.answer and scene.answer.outcome is Outcome.REFUSED:
        headlines, pen = [Text("No! {reason}", reason=headlines[0]), *headlines], BAD
    if not _has_large_letters(room, view):
        return plain_banner(room, _in_one_line(room, view) or headlines[0], pen)
    height = room.letter_height + room.is_for_touch
    return large_banner(room, headlines, _in_one_line(room, view), pen, height)


def headlines_for(prompt: Prompt) -> list[Words]:
    """The best first. The others are for when it is too long."""
    headlines = [brief(prompt.ask)]
    if isinstance(prompt.ask, DealFirst) and not prompt.choices:
        headlines.insert(0, Text("Deal the cards!"))
    if isinstance(ask := prompt.ask, MoveCardsFirst):
        headlines += [sentences(*map(brief, ask.errands)), ask.in_fewest_words]
    if prompt.counts:
        headlines.append(Text("Is this right?"))
    if prompt.player:
        headlines.append(Name(prompt.player))
    return headlines


def left_for_the_footer(room: Room, view: View) -> Words | None:
    """The prompt's sentence, if the banner has no room for it."""
    if _in_one_line(room, view):
        return None
    return view.prompt.ask


def _has_large_letters(room: Room, view: View) -> bool:
    is_tall = room.size.height >= LARGE_ON_CONSOLE_FROM
    return is_tall or view.finished or not room.look.console


def _in_one_line(room: Room, view: View) -> Words:
    """The sentence, if the banner has a line for it and that is enough."""
    has_a_line = room.is_for_touch or not _has_large_letters(room, view)
    is_short = cell_len(room.look.text(view.prompt.ask)) <= room.size.width - 2
    if has_a_line and is_short and not view.finished:
        return view.prompt.ask
    return ""


def _ink(room: Room, view: View) -> Ink:
    if view.finished:
        return GOOD
    if view.prompt.player and not room.look.console:
        return ink(BLACK, room.look.colour(view.prompt.player))
    return PROMPT
