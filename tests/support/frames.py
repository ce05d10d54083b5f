"""The dashboard's screen for a scene: as planned, and as Textual really draws it."""

import asyncio
from dataclasses import replace
from unittest import mock

from rich.cells import cell_len
from textual.geometry import Size

from companion.outputs.dashboard.app import Dashboard
from companion.outputs.dashboard.frame import plan_frame
from companion.outputs.dashboard.staging import shots_for
from tests.support.running_app import RunningApp


def frame_for(scene, size=(100, 30), console=False, **more):
    return plan_frame(scene, Size(*size), console, **more)


def lines_of(frame):
    """All the text of a frame, part by part. Much quicker than drawing it."""
    body = frame.body
    lines = []
    for passage in (frame.title, frame.readers, body.banner, body.prose, frame.news):
        lines += [line.text for line in passage.lines]
    for canvas in filter(None, (frame.code, body.board)):
        lines += ["".join(glyph for glyph, _ in row) for row in canvas.sheet.rows]
    for keys in (body.keypad, body.items, frame.keys):
        lines += [line for key in keys.keys if key for line in key.lines]
    return [*lines, frame.hint]


def screen_text(scene, size=(100, 30), console=False, **more):
    return "\n".join(lines_of(frame_for(scene, size, console, **more)))


def telling_shots(scene):
    """The first and the last picture of a moment, its first poster, and what stays."""
    shots = shots_for(scene)
    posters = [shot for shot in shots if shot.poster]
    by_identity = {id(shot): shot for shot in (*shots[:1], *posters[:1], *shots[-1:])}
    return (*by_identity.values(), None)


def everything_drawn(scene, size=(80, 24)):
    """Each picture with its colours and its time, as a value to compare."""
    pictures = []
    for shot in (*shots_for(scene), None):
        frame = frame_for(scene, size, shot=shot)
        cells = frame.body.board and frame.body.board.sheet
        body = replace(frame.body, board=cells)
        code = frame.code and frame.code.sheet
        frame = replace(frame, look=None, body=body, code=code)
        pictures.append((shot and shot.seconds, frame))
    return pictures


def cut_off(frame, size):
    """Whatever in the frame has no room on a screen of that size."""
    body, (width, height) = frame.body, size
    width -= frame.code.width if frame.code else 0
    faults = list(body.board.sheet.lost) if body.board else []
    beside_news = frame.keys.width * (frame.keys.key_height > 1)
    top = [line.text for line in (*frame.title.lines, *frame.readers.lines)]
    widths = [
        ("  ".join(top), width - 2),
        *((line.text, width - 2) for line in (*body.banner.lines, *body.prose.lines)),
        *((line.text, width - 2 - beside_news) for line in frame.news.lines),
    ]
    for keys in (body.keypad, body.items, frame.keys):
        if keys.width > width:
            faults.append(f"keys {keys.width} wide")
        for index, key in enumerate(keys.keys):
            room = keys.widths[index % len(keys.widths)] - 1
            widths += [(line, room) for line in (key.lines if key else ())]
            if key and len(key.lines) > max(1, keys.key_height - 1):
                faults.append(" ".join(key.lines))
    faults += [text for text, room in widths if cell_len(text) > room]
    parts = [body.banner, body.board, body.prose, body.keypad, frame.news]
    if body.items_at is None:
        parts.append(body.items)
    elif body.items_at.y < 0 or body.items_at.x + body.items.width > width:
        faults.append(f"keys at {body.items_at}")
    if (used := 2 + sum(part.height for part in parts if part)) > height:
        faults.append(f"{used} lines")
    for row in body.board.sheet.rows if body.board else ():
        if cell_len(line := "".join(glyph for glyph, _ in row)) != body.board.width:
            faults.append(f"shifted: {line}")
    return faults


class Screen(RunningApp):
    """A running dashboard. `controls` records what it asks for."""

    def __init__(self, size=(100, 30), console=False):
        self.controls = mock.Mock()
        super().__init__(Dashboard(self.controls, console), size)

    async def show(self, scene):
        self.app.show(scene)
        await self.settle()


def on_screen(script, size=(100, 30), console=False):
    """Runs `await script(screen)`, and gives its result."""

    async def run():
        async with Screen(size, console) as screen:
            return await script(screen)

    return asyncio.run(run())
