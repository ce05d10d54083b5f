"""The footer's words: the answer to the last input, or what just happened."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.geometry import Size

from companion.engine.events import Weight
from companion.engine.view import View
from companion.language.text import Text, Words, sentences
from companion.outputs.dashboard.pages import paged
from companion.outputs.dashboard.parts import Passage, Room, TextLine
from companion.outputs.dashboard.prompt import left_for_the_footer
from companion.painting.look import english_name
from companion.painting.palette import (
    AMBER,
    BAD,
    DANGER,
    DIM,
    GOLD,
    STRONG,
    Ink,
)
from companion.painting.wrapping import wrap
from companion.scene.lost_pads import lost_pads_notice
from companion.scene.scene import Outcome, Scene

MENU_HINT = Text("Choose with Row 1 to 4. Undo goes back.")
KEYBOARD_HINT = Text("Or use ↓ and Enter.")
#: Lines by which the footer may grow for a long answer. Beyond that it has pages.
MOST_GROWTH = 2


def news_for(room: Room, scene: Scene, view: View | None, space: Size) -> Passage:
    """`view` is the one on the screen, if one is. `space` is the most it may take."""
    width, height = space.width, _usual_height(room)
    if urgent := _urgent(scene, view):
        lines = _lines(room, urgent.words, urgent.ink, width)
        return _fitted(room, lines, space, urgent.ink)
    lines = _latest(room, scene, view, width, height)
    if view and not scene.menu and (ask := left_for_the_footer(room, view)):
        return _fitted(
            room, _with_prompt(room, scene, lines, ask, width), space, STRONG
        )
    if trouble := _lines(room, _trouble(room, scene), DANGER, width):
        both = lines + trouble
        if not scene.fresh or not lines or lines[0].ink is DIM:
            lines = trouble
        elif len(both) <= height:
            lines = both
    return _fitted(room, lines, space, STRONG)


def _usual_height(room: Room) -> int:
    return room.key_height - 1 if room.is_for_touch else 2


@dataclass(frozen=True)
class _Notice:
    words: Words
    ink: Ink


def _urgent(scene: Scene, view: View | None) -> _Notice | None:
    """What takes the whole footer: a refusal, or a question that has no other room."""
    if scene.question and view and view.recap:
        return _Notice(scene.question.text, AMBER)
    if _only_asks(scene):
        return None
    if scene.answer and scene.answer.outcome is Outcome.QUESTIONED:
        return _Notice(scene.answer.text, AMBER)
    if scene.refusal is not None:
        return _Notice(Text("No! {reason}", reason=scene.refusal), BAD)
    return None


def _only_asks(scene: Scene) -> bool:
    """Whether the answer is the question that stands beside the table."""
    question, answer = scene.question, scene.answer
    return bool(question and answer and not scene.menu and answer.text == question.text)


def _with_prompt(
    room: Room, scene: Scene, news: list[TextLine], ask: Words, width: int
) -> list[TextLine]:
    """What the game has just done gives way, since the board shows that too."""
    needed = _lines(room, ask, GOLD, width)
    needed += _lines(room, _trouble(room, scene), DANGER, width)
    has_room = len(news) + len(needed) <= _usual_height(room)
    if has_room or (scene.answer and scene.answer.text):
        return news + needed
    return needed


def _fitted(room: Room, lines: list[TextLine], space: Size, ground: Ink) -> Passage:
    usual = _usual_height(room)
    grown = min(len(lines), usual + MOST_GROWTH, space.height)
    return paged(room, lines, space.width, max(usual, grown), ground)


def _latest(
    room: Room, scene: Scene, view: View | None, width: int, height: int
) -> list[TextLine]:
    if _only_asks(scene):
        return []
    if scene.answer and scene.answer.text != "":
        return _lines(room, scene.answer.text, GOLD, width)
    if view and view.happened:
        return _happened(room, view, width, height)
    if scene.menu and scene.menu.keypad:
        return _lines(room, sentences(*scene.menu.lines), DIM, width)
    if scene.menu is None or len(scene.menu.items) < 2:
        return []
    hints = [MENU_HINT, KEYBOARD_HINT] if room.look.has_keyboard else [MENU_HINT]
    return _lines(room, sentences(*hints), DIM, width)[:height]


def _happened(room: Room, view: View, width: int, height: int) -> list[TextLine]:
    """The board shows the details too, so they are left out first."""
    everything = _lines(room, sentences(*view.happened), STRONG, width)
    if len(everything) <= height:
        return everything
    return _lines(room, _weighty(view), STRONG, width)


def _weighty(view: View) -> Words:
    slight = (Weight.ECHO, Weight.DETAIL)
    weighty = [event for event in view.happened if event.weight not in slight]
    return sentences(*weighty or view.happened[:1])


def _trouble(room: Room, scene: Scene) -> Words:
    shows_readers = scene.menu is not None and scene.menu.shows_readers
    if not shows_readers and (trouble := next(_readers_troubles(scene), None)):
        return trouble
    if room.look.lacks_script:
        return Text(
            "This console cannot draw {language}. To get it, run {command}",
            language=english_name(scene.language.code),
            command="sudo systemd/install.sh",
        )
    return ""


def _readers_troubles(scene: Scene) -> Iterator[Words]:
    """The most pressing first."""
    for reader in scene.readers:
        if reader.fault and reader.seat is None:
            yield Text("Waiting for the reader. {fault}", fault=reader.fault)
    if not (scene.answer and scene.answer.is_refusal):  # at first, that says it
        yield from (pad.crowding for pad in scene.pads if pad.crowding)
    yield from (reader.trouble for reader in scene.readers if reader.trouble)
    if lost := lost_pads_notice(scene):
        yield lost


def _lines(room: Room, words: Words, ink: Ink, width: int) -> list[TextLine]:
    return [TextLine(line, ink) for line in wrap(room.look.text(words), width)]
