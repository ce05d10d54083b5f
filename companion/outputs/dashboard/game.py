"""The game's screen: the prompt, the seats, and the table beside the scores."""

from dataclasses import replace

from companion.engine.inputs import Action, Control, Player, Row
from companion.engine.labels import caption
from companion.engine.prompts import Choice
from companion.engine.view import View
from companion.language.text import Text, Words, brief
from companion.outputs.dashboard.banner import (
    has_room_beneath,
    large_banner,
    plain_banner,
)
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.keys import Shortcut, choice_keys
from companion.outputs.dashboard.palette import (
    AMBER,
    BAD,
    BLACK,
    GOOD,
    PROMPT,
    Ink,
    ink,
)
from companion.outputs.dashboard.parts import Body, Keys, Passage, Room, Stress
from companion.outputs.dashboard.recap import recap_body
from companion.outputs.dashboard.scores import paint_scores
from companion.outputs.dashboard.staging import Beat
from companion.scene.scene import Answer, Outcome, Scene

#: In the order of the choices.
CHOICE_KEYS = ("F5", "F6", "F7", "F8")
#: So many choices have keys in the footer. More get a line of their own.
FOOTER_CHOICES = 2


def choices_of(scene: Scene, view: View) -> tuple[Action, ...]:
    if (question := question_in(scene)) and question.choices:
        return question.choices
    if view.finished:
        return Control.REMATCH, Control.NEW_GAME
    return tuple(choice.action for choice in view.prompt.choices)


def question_in(scene: Scene) -> Answer | None:
    """The answer, if it asks the table about a possible slip in the game."""
    answer = scene.answer
    is_question = answer is not None and answer.outcome is Outcome.QUESTIONED
    return answer if is_question and scene.menu is None else None


def choice_shortcuts(scene: Scene, view: View) -> list[Shortcut]:
    """A row that the prompt offers is touched on the board, so it needs none."""
    keys = dict(enumerate(CHOICE_KEYS))
    return [
        Shortcut(
            action,
            caption(action),
            keys.get(index, ""),
            Stress.CHOSEN if _is_pointed_at(scene, index, action) else Stress.PLAIN,
        )
        for index, action in enumerate(choices_of(scene, view))
        if not (isinstance(action, Row) and view.prompt.offers(action))
    ]


def _is_pointed_at(scene: Scene, index: int, action: Action) -> bool:
    return isinstance(action, Player) and index == scene.pointed


def fit_the_footer(shortcuts: list[Shortcut]) -> bool:
    has_names = any(isinstance(each.action, Player) for each in shortcuts)
    return len(shortcuts) <= FOOTER_CHOICES and not has_names


def game_body(room: Room, scene: Scene, view: View, height: int) -> Body:
    shortcuts = choice_shortcuts(scene, view)
    items = Keys() if fit_the_footer(shortcuts) else choice_keys(room, shortcuts)
    seats = _seats_height(room)
    banner = _banner(room, scene, view)
    if view.recap:
        order = sorted(view.scores, key=view.ranks().__getitem__)
        body = recap_body(room, view.recap, order, height - banner.height)
        return replace(body, banner=banner)
    # The banner is on the canvas: as a widget, each question would cost a new layout.
    board = Canvas(room.size.width, height - items.height, room.look)
    band = board.part(height=banner.height).fill(banner.ground)
    band.centre([line.text for line in banner.lines], banner.ground)
    paint_board(board.part(y=band.height), view, seats + 1 - band.height)
    return Body(board=board, items=items)


def poster_body(room: Room, beat: Beat, height: int) -> Body:
    assert beat.poster
    board = Canvas(room.size.width, height, room.look)
    beat.poster(board)
    return Body(board=board)


def paint_board(canvas: Canvas, view: View, seats: int) -> None:
    """`seats` is how many lines, from the top, the seats may have."""
    screen = view.part("screen")
    if seats > 0 and hasattr(screen, "paint_seats"):
        screen.paint_seats(canvas.part(height=seats), view)
        canvas = canvas.part(y=seats)
    scores = canvas.width * 3 // 8 if canvas.width >= 100 else canvas.width // 3
    screen.paint_table(canvas.part(width=canvas.width - scores), view)
    paint_scores(canvas.part(canvas.width - scores + 1, 0, scores - 2), view)


def _seats_height(room: Room) -> int:
    """It depends on the screen alone, so that the table does not jump about."""
    height = room.size.height
    if height >= 45:
        return height // 6
    if not room.is_for_touch:
        return 3
    # The console's numerals are whole cells, so its table needs more of the lines.
    return max(1, height - 29) if room.look.console else 4 + (height - 30) // 3


def _is_large(view: View) -> bool:
    """Whether play cannot go on until somebody has looked at the screen."""
    prompt = view.prompt
    waits_for_confirm = prompt.choices == (Choice(Control.CONFIRM),)
    return prompt.question is not None or waits_for_confirm or view.finished


def _banner(room: Room, scene: Scene, view: View) -> Passage:
    """One line. A question covers the seats instead, in large letters."""
    ask, pen = view.prompt.ask, _banner_ink(room, scene, view)
    height = _large_height(room)
    if question := question_in(scene):
        headline = question.headline or Text("Please check!")
        return large_banner(room, headline, question.text, AMBER, height)
    if view.finished:
        return large_banner(room, ask, "", pen, height)
    if _is_large(view):
        return large_banner(room, brief(ask), ask, pen, height)
    if scene.refusal is not None:
        return plain_banner(room, Text("No! {reason}", reason=ask), pen)
    return plain_banner(room, ask, pen)


def left_for_the_footer(room: Room, scene: Scene, view: View) -> Words | None:
    """The sentence of a large banner, if the banner has no room for it."""
    question = question_in(scene)
    if not question and not _is_large(view):
        return None
    words = question.text if question else view.prompt.ask
    is_beneath = has_room_beneath(room, words, _large_height(room))
    return None if is_beneath and not view.finished else words


def _large_height(room: Room) -> int:
    return _seats_height(room) + 1


def _banner_ink(room: Room, scene: Scene, view: View) -> Ink:
    if scene.refusal is not None:
        return BAD
    if view.finished:
        return GOOD
    if view.prompt.player and not room.look.console:
        return ink(BLACK, room.look.colour(view.prompt.player))
    return PROMPT
