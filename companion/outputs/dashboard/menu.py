"""Paints any menu."""

import re

import segno
from rich.cells import cell_len

from companion.engine.inputs import Control
from companion.language.spelling import in_ascii
from companion.language.text import Words
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.game import paint_banner, paint_board
from companion.outputs.dashboard.lettering import letter, lettered
from companion.outputs.dashboard.pages import Line, grid_lines, paint_lines
from companion.outputs.dashboard.recap import paint_recap
from companion.scene.menu import GROUP, Menu

QUIET_ZONE = 2
ECHO_FROM, ECHO_HEIGHT = 40, 7


def paint_menu(canvas: Canvas, menu: Menu) -> None:
    if menu.view or menu.recap:
        _paint_with_picture(canvas, menu)
        return
    if menu.qr:
        canvas = canvas.part(_paint_qr(canvas, menu.qr))
    if menu.big:
        room = canvas.part(height=max(2, canvas.height - 16))
        canvas = canvas.part(
            y=paint_banner(room, canvas.look.language.say(menu.big), menu.big)
        )
    if canvas.height >= ECHO_FROM and len(menu.items) > 1:
        _paint_echo(canvas.part(y=canvas.height - ECHO_HEIGHT), menu.items[menu.cursor])
        canvas = canvas.part(height=canvas.height - ECHO_HEIGHT)
    margin = max(1, (canvas.width - 110) // 2)
    canvas = canvas.part(margin, 1, canvas.width - 2 * margin)
    lines = _text(canvas, menu)
    listed = min(
        len(menu.items), max(GROUP, (canvas.height - len(lines) - 2) // GROUP * GROUP)
    )
    more = int(listed < len(menu.items))
    text_height = min(len(lines), canvas.height - listed - more)
    paint_lines(canvas.part(height=text_height), lines)
    gap = text_height and text_height + listed + more < canvas.height
    _paint_items(canvas.part(y=text_height + bool(gap)), menu, listed)


def _paint_echo(canvas: Canvas, item: Words) -> None:
    """The item at the arrow, or its beginning, large enough to read across the table."""
    words = re.sub(r"[()]", "", in_ascii(canvas.look.text(item)) or "").split()
    while words and not lettered(
        " ".join(words), canvas.width - 2, 5, canvas.look.console
    ):
        words.pop()
    letter(canvas.part(1, 1, canvas.width - 2, 5), " ".join(words), "gold")


def _text(canvas: Canvas, menu: Menu) -> list[Line]:
    airy = (
        sum(len(canvas.wrap(text)) + 1 for text in menu.lines)
        + len(menu.grid)
        + len(menu.items)
        < canvas.height
    )
    lines: list[Line] = []
    for text in menu.lines:
        lines += [("", "felt")] * (airy and bool(lines)) + [
            (line, "felt") for line in canvas.wrap(text)
        ]
    if menu.progress:
        done, total = menu.progress.done, menu.progress.total
        caption = f" {done} of {total}"
        width = canvas.width - len(caption)
        filled = min(width, width * done // max(total, 1))
        lines.append(("█" * filled + "░" * (width - filled) + caption, "safe"))
    return lines + grid_lines(canvas, menu.grid)


def _paint_items(canvas: Canvas, menu: Menu, listed: int) -> None:
    first = menu.cursor // listed * listed
    tall = max(1, min(3, (canvas.height - 1) // listed))
    for index, item in list(enumerate(menu.items))[first : first + listed]:
        role = "chosen" if index == menu.cursor else "strong" if tall == 1 else "bar"
        line = (
            canvas.part(0, (index - first) * tall, height=max(1, tall - 1))
            .fill(role)
            .click(index)
        )
        line.write(
            0,
            0,
            _marked(
                menu,
                index,
                canvas.look.shorten(canvas.look.text(item), canvas.width - 5),
            ),
            role,
        )
    if listed < len(menu.items):
        x = canvas.button(0, listed * tall, "↑ Up", Control.ABOVE)
        x = canvas.button(x + 1, listed * tall, "↓ More", Control.BELOW)
        canvas.write(
            x + 1, listed * tall, f"{menu.cursor + 1} of {len(menu.items)}", "dim"
        )


def _marked(menu: Menu, index: int, label: str) -> str:
    number = str(index % GROUP + 1) if index // GROUP == menu.cursor // GROUP else " "
    return f"{'→' if index == menu.cursor else ' '} {number} {label}"


def _paint_with_picture(canvas: Canvas, menu: Menu) -> None:
    lines = [line for text in menu.lines for line in canvas.wrap(text)]
    for y, line in enumerate(lines):
        canvas.align(y, line, "gold")
    picture = canvas.part(y=len(lines), height=canvas.height - len(lines) - 1)
    if menu.view:
        paint_board(picture, menu.view)
    elif menu.recap:
        paint_recap(picture, menu.recap)
    items = [
        _marked(menu, index, canvas.look.text(item)).strip()
        for index, item in enumerate(menu.items)
    ]
    shown = range(len(items))
    if sum(cell_len(item) + 3 for item in items) > canvas.width:
        shown = shown[menu.cursor // GROUP * GROUP :][:GROUP]
        items = [canvas.look.shorten(item, canvas.width // GROUP - 4) for item in items]
    x = 1
    for index in shown:
        x = 1 + canvas.button(
            x,
            canvas.height - 1,
            items[index],
            index,
            "chosen" if index == menu.cursor else "button",
        )


def _paint_qr(canvas: Canvas, address: str) -> int:
    """Gives the columns that it took: none, if the screen is too small for a code that would scan."""
    # Capitals pack tighter, which the console's tall modules need; an address reads the same in them.
    text = address.upper().rstrip("/") if canvas.look.console else address
    rows = [
        list(row)
        for row in segno.make_qr(text, error="l").matrix_iter(border=QUIET_ZONE)
    ]
    if len(rows) <= canvas.height and 2 * len(rows) + 30 <= canvas.width:
        scale = (
            2
            if 2 * len(rows) <= canvas.height and 4 * len(rows) + 30 <= canvas.width
            else 1
        )
        lines = [
            "".join("██" * scale if dark else "  " * scale for dark in row)
            for row in rows
            for _ in range(scale)
        ]
    elif not canvas.look.console and len(rows) < 2 * canvas.height:
        pairs = zip(rows[::2], [*rows[1::2], rows[0]], strict=False)
        lines = [
            "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(*pair, strict=True))
            for pair in pairs
        ]
    else:
        return 0
    for y, line in enumerate(lines, start=(canvas.height - len(lines)) // 2):
        x = 2
        # Whole dark cells are a background, since many fonts leave a gap between two lines of blocks.
        for run in re.findall("█+|[^█]+", line):
            x = canvas.write(x, y, run, "ink" if "█" in run else "print")
    return len(lines[0]) + 3
