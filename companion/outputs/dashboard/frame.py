"""Plans the whole screen for a scene. Pure: the widgets only show the result."""

from collections.abc import Sequence
from dataclasses import replace

from textual.geometry import Size

from companion.engine.inputs import Control
from companion.engine.labels import caption
from companion.engine.texts import each_with_number
from companion.engine.view import View
from companion.language.text import Text, Words
from companion.outputs.dashboard import game
from companion.outputs.dashboard.keys import Shortcut, footer_keys
from companion.outputs.dashboard.menu import least_menu_height, menu_body
from companion.outputs.dashboard.news import news_for
from companion.outputs.dashboard.parts import (
    Body,
    Frame,
    KeyCaps,
    Room,
    Stress,
    passage,
)
from companion.outputs.dashboard.qr import qr_code
from companion.outputs.dashboard.question import REPLIES
from companion.outputs.dashboard.title import readers_for, title_for
from companion.painting.look import LONGEST_AT_A_SEAT, LONGEST_WHOLE, Look
from companion.painting.palette import GOLD
from companion.painting.shots import Shot
from companion.painting.wrapping import wrap
from companion.scene.scene import Scene

SMALLEST = Size(80, 24)
#: Columns that the footer's keys leave for the news, or for typing.
LEAST_NEWS, LEAST_TYPING = 52, 22
#: In the order of the footer. Where it is short of room, the first go first.
SHORTCUTS = (
    Shortcut(Control.PHONES, Text("Phones"), "F4"),
    Shortcut(Control.HELP, Text("Help"), "F1"),
    Shortcut(Control.MEND, caption(Control.MEND), "F3"),
    Shortcut(Control.UNDO, caption(Control.UNDO), "F2"),
    Shortcut(Control.MENU, caption(Control.MENU), "Esc"),
)
_BACK = Shortcut(Control.BACK, Text("Back"), "Esc")
_PAGE_BEFORE = Shortcut(Control.ABOVE, Text("▲ Up"))
SCREEN_FAULT = Text("The screen cannot show this. The game goes on.")
NO_ROOM_FOR_CODE = Text("This screen is too small for the QR code.")


def plan_frame(
    scene: Scene,
    size: Size,
    console: bool,
    page: int = 0,
    shot: Shot | None = None,
    half_blocks: bool = False,
    has_keyboard: bool = False,
) -> Frame:
    """With a `shot`, that is shown in place of the scene's game.

    `half_blocks` is whether the console's font has them. Any other terminal does.
    """
    view = scene.menu.view if scene.menu else scene.view
    view = shot.view if shot else view
    look = _look_for(scene, size, console, has_keyboard)
    room = Room(size, look, page, scene.points_left)
    if size.width < SMALLEST.width or size.height < SMALLEST.height:
        return _too_small(room, scene)
    menu, code = scene.menu, None
    if menu and menu.qr:
        code = qr_code(room, menu.qr, half_blocks or not console)
        if code:
            room = replace(room, size=Size(size.width - code.width, size.height))
        else:
            menu = replace(menu, lines=(NO_ROOM_FOR_CODE, *menu.in_place_of_qr))
    scene = replace(scene, menu=menu)
    if menu is None:
        return _planned(room, scene, view, shot, _game_keys(room, scene, view))
    has_pages = menu.paging.has_more and not menu.keypad
    keys = footer_keys(room, [_PAGE_BEFORE, _BACK] if has_pages else [_BACK])
    frame = _planned(room, scene, view, None, keys)
    return replace(frame, code=code)


def _planned(
    room: Room, scene: Scene, view: View | None, shot: Shot | None, keys: KeyCaps
) -> Frame:
    menu = scene.menu
    width = room.size.width
    news_width = width - 2 - (keys.width if room.is_for_touch else 0)
    height = room.size.height - 2  # less the top line and the line for typing
    news_height = height - _least_height(room, scene, view)
    # A poster tells its own story, and the footer must not give the end away.
    told = None if shot and shot.poster else view
    news = news_for(room, scene, told, Size(news_width, news_height))
    readers = readers_for(room, scene)
    if menu and menu.qr:
        readers = replace(readers, lines=())
    title_width = width - 4 - readers.width
    return Frame(
        room.look,
        width,
        title_for(room, scene, view, title_width),
        readers,
        _body(room, scene, view, shot, height - news.height),
        news,
        room.look.text(_typing_hint(room, scene)),
        keys,
    )


def _typing_hint(room: Room, scene: Scene) -> Words:
    if not room.look.has_keyboard:
        return ""
    if scene.menu:
        return scene.menu.ask or ""
    return Text("or type a card")


def _least_height(room: Room, scene: Scene, view: View | None) -> int:
    if scene.menu:
        return least_menu_height(room, scene.menu)
    return game.least_height(room, scene, view) if view else 0


def _body(
    room: Room, scene: Scene, view: View | None, shot: Shot | None, height: int
) -> Body:
    if scene.menu:
        return menu_body(room, scene.menu, height)
    if shot and shot.poster:
        return game.poster_body(room, shot, height)
    return game.game_body(room, scene, view, height) if view else Body()


def _look_for(scene: Scene, size: Size, console: bool, has_keyboard: bool) -> Look:
    menu = scene.menu
    view = (menu.view if menu else None) or scene.view
    players: list[str] = []
    if menu and menu.recap:
        players = list(menu.recap.chart)
    elif menu and menu.review and menu.review.accounts:
        players = list(menu.review.accounts)
    elif view:
        players = list(view.scores)
    name_width = LONGEST_AT_A_SEAT if size.width >= 100 else LONGEST_AT_A_SEAT - 3
    has_picture = menu and (
        menu.view or menu.recap or menu.review or menu.reviewed_play
    )
    if menu and not (has_picture or menu.keypad):
        name_width = LONGEST_WHOLE
    return Look(
        console, scene.language, scene.roster, players, name_width, has_keyboard
    )


def _game_keys(room: Room, scene: Scene, view: View | None) -> KeyCaps:
    choices = game.choice_shortcuts(scene, view) if view else []
    if not game.fit_the_footer(choices):
        choices = []
    if scene.question and view and view.recap:
        choices = list(REPLIES)
    choices = [replace(choice, stress=Stress.CHOSEN) for choice in choices]
    others = list(SHORTCUTS if scene.web_url else SHORTCUTS[1:])
    if scene.question:  # Esc says No
        others[-1] = replace(others[-1], key="")
    offered = {choice.action for choice in choices}
    others = [each for each in others if each.action not in offered]
    spare = room.size.width - (LEAST_NEWS if room.is_for_touch else LEAST_TYPING)
    while (keys := footer_keys(room, choices + others)).width > spare and others[1:]:
        del others[0]
    return keys


def _too_small(room: Room, scene: Scene) -> Frame:
    texts: list[Words] = []
    if scene.view and not scene.menu:
        texts.append(scene.view.prompt.ask)
    if scene.answer:
        texts.append(scene.answer.text)
    texts.append(
        Text(
            "Make the window at least {width} by {height} to see the table.",
            width=SMALLEST.width,
            height=SMALLEST.height,
        )
    )
    return _in_words(room, texts)


def scores_alone(scene: Scene, size: Size, console: bool) -> Frame:
    """If not even the plain screen can be planned. It asks nothing of the game."""
    scores = each_with_number(scene.view.scores) if scene.view else []
    return _in_words(Room(size, Look(console, scene.language)), [SCREEN_FAULT, *scores])


def _in_words(room: Room, texts: Sequence[Words]) -> Frame:
    width = room.size.width - 2
    lines = [line for text in texts for line in wrap(room.look.text(text), width)]
    return Frame(room.look, room.size.width, body=Body(prose=passage(lines, GOLD)))
