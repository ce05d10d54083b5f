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
from companion.outputs.dashboard.board import (
    BoardPlan,
    board_body,
    full_table,
    side_width,
)
from companion.outputs.dashboard.keys import Shortcut, block_of_keys, choice_keys
from companion.outputs.dashboard.parts import Body, KeyCaps, Passage, Room, Stress
from companion.outputs.dashboard.question import QuestionCard, doubt_in
from companion.outputs.dashboard.recap import recap_body
from companion.painting.canvas import Canvas
from companion.painting.palette import (
    AMBER,
    BAD,
    BLACK,
    GOOD,
    PROMPT,
    Ink,
    ink,
)
from companion.painting.seats import CHOICE_KEYS
from companion.painting.shots import Shot
from companion.painting.wrapping import wrap
from companion.scene.scene import Scene

#: So many choices have keys in the footer. More stand beside or below the table.
FOOTER_CHOICES = 2
ROOMY_KEY = 12


def choices_of(scene: Scene, view: View) -> tuple[Action, ...]:
    if (question := doubt_in(scene, view)) and question.choices:
        return question.choices
    if view.finished:
        return Control.REMATCH, Control.NEW_GAME
    return tuple(choice.action for choice in view.prompt.choices)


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
    banner = _banner(room, scene, view)
    if view.recap:
        order = sorted(view.scores, key=view.ranks().__getitem__)
        body = recap_body(room, view.recap, order, height - banner.height)
        return replace(body, banner=banner)
    seats = _seats_height(room) + 1 - banner.height
    board, bar = BoardPlan(view, seats, _panel(room, scene, view)), KeyCaps()
    if not fit_the_footer(shortcuts := choice_shortcuts(scene, view)):
        if room.is_for_touch:
            board = replace(board, keys=_beside_the_table(room, shortcuts, board.panel))
        else:
            bar = _bar_of(room, shortcuts)
    # The banner is on the canvas: as a widget, each question would cost a new layout.
    canvas = Canvas(room.size.width, height - bar.height, room.look)
    band = canvas.part(height=banner.height).fill(banner.ground)
    band.centre([line.text for line in banner.lines], banner.ground)
    body = board_body(room, canvas, board, covered=band.height)
    return replace(body, items=bar) if bar.keys else body


def least_height(room: Room, scene: Scene, view: View) -> int:
    """Of the body, so that the table keeps its size."""
    if view.recap:
        return 0
    return _banner(room, scene, view).height + full_table(room)


def _beside_the_table(
    room: Room, shortcuts: list[Shortcut], panel: QuestionCard | None
) -> KeyCaps:
    width = side_width(room)
    keys = block_of_keys(room, shortcuts, width)
    text = wrap(room.look.text(panel.text), width - 3) if panel else []
    if keys.height + len(text) < full_table(room):
        return keys
    return block_of_keys(room, _without_names(shortcuts), width)


def _bar_of(room: Room, shortcuts: list[Shortcut]) -> KeyCaps:
    is_crowded = room.size.width // len(shortcuts) < ROOMY_KEY
    return choice_keys(room, _without_names(shortcuts) if is_crowded else shortcuts)


def _without_names(shortcuts: list[Shortcut]) -> list[Shortcut]:
    """Where they crowd out the other answers, names are left to the name cards."""
    others = [each for each in shortcuts if not isinstance(each.action, Player)]
    return others or shortcuts


def poster_body(room: Room, shot: Shot, height: int) -> Body:
    assert shot.poster
    board = Canvas(room.size.width, height, room.look)
    shot.poster(board)
    return Body(board=board)


def _panel(room: Room, scene: Scene, view: View) -> QuestionCard | None:
    if doubt := doubt_in(scene, view):
        return QuestionCard(doubt.headline or "", doubt.text, AMBER)
    if view.prompt.question:
        return QuestionCard(brief(view.prompt.ask), "", _prompt_ink(room, view))
    return None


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
    """Whether play has stopped, so that the scores matter and the seats do not."""
    return view.finished or view.prompt.choices == (Choice(Control.CONFIRM),)


def _banner(room: Room, scene: Scene, view: View) -> Passage:
    """One line. Once play has stopped it covers the seats, in large letters."""
    ask = view.prompt.ask
    pen = _prompt_ink(room, view) if scene.refusal is None else BAD
    height = _large_height(room)
    if doubt_in(scene, view):
        return plain_banner(room, Text("Please check!"), AMBER)
    if view.finished:
        return large_banner(room, ask, "", pen, height)
    if _is_large(view):
        return large_banner(room, brief(ask), ask, pen, height)
    if scene.refusal is not None:
        return plain_banner(room, Text("No! {reason}", reason=ask), pen)
    return plain_banner(room, ask, pen)


def left_for_the_footer(room: Room, view: View) -> Words | None:
    """The prompt's sentence, if the banner has no room for it."""
    ask = view.prompt.ask
    if view.finished:
        return ask
    if _is_large(view) and not has_room_beneath(room, ask, _large_height(room)):
        return ask
    return None


def _large_height(room: Room) -> int:
    return _seats_height(room) + 1


def _prompt_ink(room: Room, view: View) -> Ink:
    if view.finished:
        return GOOD
    if view.prompt.player and not room.look.console:
        return ink(BLACK, room.look.colour(view.prompt.player))
    return PROMPT
