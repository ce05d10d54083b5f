"""The game's screen: the prompt, and below it the table beside the players."""

from dataclasses import replace

from companion.engine.inputs import Action, Control, Player, Row
from companion.engine.labels import caption
from companion.engine.review import Review
from companion.engine.view import View
from companion.language.text import sentences
from companion.outputs.dashboard.board import (
    BoardPlan,
    board_body,
    full_table,
    side_width,
)
from companion.outputs.dashboard.keys import Shortcut, block_of_keys, choice_keys
from companion.outputs.dashboard.parts import Body, KeyCaps, Room, Stress
from companion.outputs.dashboard.prompt import prompt_banner
from companion.outputs.dashboard.question import REPLIES
from companion.outputs.dashboard.recap import recap_body
from companion.outputs.dashboard.review import review_body
from companion.painting.canvas import Canvas
from companion.painting.seats import CHOICE_KEYS
from companion.painting.shots import Shot
from companion.scene.scene import Scene

#: So many choices have keys in the footer. More stand beside or below the table.
FOOTER_CHOICES = 2


def choices_of(view: View) -> tuple[Action, ...]:
    if view.finished:
        return Control.REMATCH, Control.NEW_GAME
    return tuple(choice.action for choice in view.prompt.choices)


def choice_shortcuts(scene: Scene, view: View) -> list[Shortcut]:
    """A row that the prompt offers is touched on the board, so it needs none.

    While there is a question, Confirm is its Yes.
    """
    keys = dict(enumerate(CHOICE_KEYS))
    return [
        Shortcut(
            action,
            caption(action),
            keys.get(index, ""),
            Stress.CHOSEN if _is_pointed_at(scene, index, action) else Stress.PLAIN,
        )
        for index, action in enumerate(choices_of(view))
        if not (isinstance(action, Row) and view.prompt.offers(action))
        and not (scene.question and action is Control.CONFIRM)
    ]


def _is_pointed_at(scene: Scene, index: int, action: Action) -> bool:
    return isinstance(action, Player) and index == scene.pointed


def fit_the_footer(shortcuts: list[Shortcut]) -> bool:
    has_names = any(isinstance(each.action, Player) for each in shortcuts)
    return len(shortcuts) <= FOOTER_CHOICES and not has_names


def game_body(room: Room, scene: Scene, view: View, height: int) -> Body:
    banner = prompt_banner(room, scene, view)
    if view.recap:
        body = _at_the_end(room, scene, view, height - banner.height)
        return replace(body, banner=banner)
    side, bar = KeyCaps(), KeyCaps()
    shortcuts = choice_shortcuts(scene, view)
    if scene.question:
        side = block_of_keys(room, REPLIES, side_width(room))
    elif not fit_the_footer(shortcuts) and room.is_for_touch:
        side = block_of_keys(room, shortcuts, side_width(room))
    elif not fit_the_footer(shortcuts):
        bar = choice_keys(room, shortcuts)
    board = BoardPlan(view, scene.question, side)
    # The banner is on the canvas: as a widget, each question would cost a new layout.
    canvas = Canvas(room.size.width, height - bar.height, room.look)
    band = canvas.part(height=banner.height).fill(banner.ground)
    band.centre([line.text for line in banner.lines], banner.ground)
    body = board_body(room, canvas, board, covered=band.height)
    return replace(body, items=bar) if bar.keys else body


def _at_the_end(room: Room, scene: Scene, view: View, height: int) -> Body:
    """The recap, which takes turns with the review once that has something to say."""
    assert view.recap
    order, review = sorted(view.scores, key=view.ranks().__getitem__), scene.review
    gone = [name for name in order if name not in view.seated]
    if not (isinstance(review, Review) and review.gist):
        return recap_body(room, view.recap, order, height, gone)
    page, shows_review = divmod(room.page, 2)
    room = replace(room, page=page)
    if shows_review:
        texts = [sentences(*review.gist), *review.notes]
        body = review_body(room, review, texts, height)
    else:
        body = recap_body(room, view.recap, order, height, gone)
    return replace(body, prose=replace(body.prose, has_pages=True))


def least_height(room: Room, scene: Scene, view: View) -> int:
    """Of the body, so that the table keeps its size."""
    if view.recap:
        return 0
    return prompt_banner(room, scene, view).height + full_table(room)


def poster_body(room: Room, shot: Shot, height: int) -> Body:
    assert shot.poster
    board = Canvas(room.size.width, height, room.look)
    shot.poster(board)
    return Body(board=board)
