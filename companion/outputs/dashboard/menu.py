"""The screen of any menu."""

from dataclasses import replace

from rich.cells import cell_len
from textual.geometry import Size

from companion.language.text import Text
from companion.outputs.dashboard.banner import large_banner, plain_banner
from companion.outputs.dashboard.board import (
    BoardPlan,
    board_body,
    full_table,
    side_width,
)
from companion.outputs.dashboard.keys import (
    WIDEST_LIST,
    keypad_items,
    keypad_keys,
    list_keys,
)
from companion.outputs.dashboard.pages import grid_lines, paged
from companion.outputs.dashboard.parts import Body, Passage, Room, TextLine, passage
from companion.outputs.dashboard.recap import recap_body
from companion.outputs.dashboard.review import play_body, review_body
from companion.painting.canvas import Canvas
from companion.painting.palette import FELT, GOLD, PROMPT, SAFE, STRONG
from companion.painting.wrapping import wrap
from companion.scene.menu import Keypad, Menu, Progress

TALL_FROM = 40
_BLANK = TextLine("", FELT)


def menu_body(room: Room, menu: Menu, height: int) -> Body:
    if menu.keypad:
        return _with_keypad(room, menu, menu.keypad, height)
    if menu.review or menu.reviewed_play:
        return _with_review(room, menu, height)
    if menu.view or menu.recap:
        return _with_picture(room, menu, height)
    width = min(room.size.width - 2, WIDEST_LIST)
    paragraphs = _paragraphs(room, menu, width)
    wanted = sum(map(len, paragraphs))
    least_list = list_keys(room, menu, 0).height
    banner = _banner(room, menu, spare=height - wanted - least_list)
    height -= banner.height
    for_echo = _large_height(room) + 2 if room.size.height >= TALL_FROM else 0
    items = list_keys(room, menu, height - wanted - max(for_echo, bool(wanted)))
    height -= items.height
    echo = _echo(room, menu, spare=height - wanted)
    height -= echo.height if echo else 0
    lines = _spaced(paragraphs, height)
    prose = paged(room, lines, width, min(height, len(lines)))
    return Body(banner, echo, prose, items=items)


def _banner(room: Room, menu: Menu, spare: int) -> Passage:
    if menu.big == "":
        return Passage()
    height = _large_height(room)
    if spare < height:
        return plain_banner(room, menu.big, PROMPT)
    return large_banner(room, [menu.big], "", PROMPT, height)


def _paragraphs(room: Room, menu: Menu, width: int) -> list[list[TextLine]]:
    look = room.look
    paragraphs = [
        [TextLine(line, FELT) for line in wrap(look.text(text), width)]
        for text in menu.lines
    ]
    if menu.progress:
        paragraphs.append([_progress(room, menu.progress, width)])
    paragraphs.append(grid_lines(look, menu.grid, width))
    return [lines for lines in paragraphs if lines]


def _spaced(paragraphs: list[list[TextLine]], height: int) -> list[TextLine]:
    """With as much air as there is room for."""
    airy = [_BLANK, *(line for each in paragraphs for line in (*each, _BLANK))]
    if len(airy) <= height:
        return airy
    tight = [line for lines in paragraphs for line in lines]
    return [*tight, _BLANK] if len(tight) < height else tight


def _progress(room: Room, progress: Progress, width: int) -> TextLine:
    count = Text("{done} of {total}", done=progress.done, total=progress.total)
    caption = f" {room.look.text(count)}"
    width -= cell_len(caption)
    filled = min(width, width * progress.done // max(progress.total, 1))
    return TextLine("█" * filled + "░" * (width - filled) + caption, SAFE)


def _echo(room: Room, menu: Menu, spare: int) -> Canvas | None:
    """The item at the arrow in large letters, for those across the table."""
    height = _large_height(room)
    if spare < height + bool(menu.lines) * 2 or len(menu.items) < 2 or menu.big != "":
        return None
    canvas = Canvas(room.size.width, height, room.look)
    place, item = canvas.part(1, 0, canvas.width - 2), menu.items[menu.cursor]
    if place.can_shout(item):
        place.shout(item, GOLD, like="Mg")
    else:
        place.centre(place.wrap(item), GOLD)
    return canvas


def _large_height(room: Room) -> int:
    return room.letter_height + 1


def least_menu_height(room: Room, menu: Menu) -> int:
    """Of the body, so that a table in the menu keeps its size."""
    return _caption(room, menu).height + full_table(room) if menu.view else 0


def _caption(room: Room, menu: Menu) -> Passage:
    width = room.size.width - 2
    texts = [room.look.text(text) for text in (menu.big, *menu.lines)]
    return passage([line for text in texts for line in wrap(text, width)], GOLD)


def _with_picture(room: Room, menu: Menu, height: int) -> Body:
    banner = _caption(room, menu)
    height -= banner.height
    if menu.view and room.is_for_touch:
        side = replace(room, size=Size(side_width(room) + 1, room.size.height))
        items = list_keys(side, menu, full_table(room) - len(menu.view.seated))
        body = _with_table(room, BoardPlan(menu.view, keys=items), height)
        return replace(body, banner=banner)
    items = list_keys(room, menu, room.key_height)
    height -= items.height
    if menu.recap:
        body = recap_body(room, menu.recap, list(menu.recap.chart), height)
    else:
        assert menu.view
        body = _with_table(room, BoardPlan(menu.view), height)
    return replace(body, banner=banner, items=items)


def _with_review(room: Room, menu: Menu, height: int) -> Body:
    items = list_keys(room, menu, room.key_height)
    height -= items.height
    if menu.reviewed_play:
        body = play_body(room, menu.reviewed_play, menu.lines, height)
    else:
        assert menu.review
        body = review_body(room, menu.review, menu.lines, height)
    return replace(body, items=items)


def _with_table(room: Room, board: BoardPlan, height: int) -> Body:
    return board_body(room, Canvas(room.size.width, height, room.look), board)


def _with_keypad(room: Room, menu: Menu, keypad: Keypad, height: int) -> Body:
    """The question, what is entered so far, the keys, and the items below them."""
    banner = plain_banner(room, menu.big, PROMPT)
    keys = keypad_keys(room, keypad)
    items = keypad_items(room, menu)
    height -= banner.height + keys.height + items.height
    height = min(height, _large_height(room))
    if not keypad.entered:
        banner = large_banner(
            room, [menu.big], menu.big, PROMPT, banner.height + height
        )
        return Body(banner, keypad=keys, items=items)
    canvas = Canvas(room.size.width, height, room.look)
    canvas.part(1, 0, canvas.width - 2).shout(f"{keypad.entered}_", STRONG, like="Mg")
    return Body(banner, canvas, keypad=keys, items=items)
