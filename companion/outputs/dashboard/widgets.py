"""The widgets that show the parts of a frame. Each repaints only when its part changes.

Text reaches them as segments or `Content`, so no markup parser ever sees a name.
"""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.content import Content
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Button

from companion.engine.inputs import Action
from companion.outputs.dashboard.parts import (
    KeyCap,
    KeyCaps,
    Passage,
    Pick,
    Stress,
    TextLine,
)
from companion.painting.canvas import Canvas
from companion.painting.palette import style_of


class ReadyLines(Widget):
    """A widget whose lines are ready made, so that a repaint costs next to nothing."""

    def __init__(self, id: str) -> None:  # noqa: A002 (Textual's name)
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self.display = False

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's borders, tints and filters, which would double the time."""
        if self.app.no_color:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(0)

    def _hang(self, strips: list[Strip]) -> None:
        """Take the size of these lines, and repaint those that are new."""
        old, self._strips = self._strips, strips
        if bool(old) != bool(strips):
            self.display = bool(strips)
        if not strips:
            return
        width = strips[0].cell_length
        if len(old) != len(strips) or old[0].cell_length != width:
            self.styles.width, self.styles.height = width, len(strips)
            self.refresh()
            return
        changed = [y for y, strip in enumerate(strips) if strip is not old[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))


class CanvasWidget(ReadyLines):
    """Shows a canvas."""

    _canvas: Canvas | None = None

    def show(self, canvas: Canvas | None) -> None:
        before = self._canvas.sheet.rows if self._canvas else []
        self._canvas = canvas
        if canvas is None:
            self._hang([])
            return
        self._hang(
            [
                self._strips[y]
                if y < len(before) and row == before[y]
                else Strip(canvas.segments(y), canvas.width)
                for y, row in enumerate(canvas.sheet.rows)
            ]
        )

    def action_at(self, place: Offset) -> Action | None:
        """`place` is on the screen."""
        x, y = place - self.region.offset
        return self._canvas.action_at(x, y) if self._canvas else None


class PassageLabel(ReadyLines):
    """Shows text that is wrapped already, with a column of margin on either side."""

    def show(
        self, passage: Passage, width: int, console: bool, centred: bool = False
    ) -> None:
        ground = style_of(passage.ground, console)
        self._hang(
            [_strip(line, ground, width, console, centred) for line in passage.lines]
        )


@lru_cache(maxsize=64)
def _strip(
    line: TextLine, ground: Style, width: int, console: bool, centred: bool
) -> Strip:
    """Cached, so that a line that stays is the same object, and is not repainted."""
    margin = max(0, width - cell_len(line.text)) // 2 if centred else 1
    segments = [
        Segment(" " * margin, ground),
        Segment(line.text, style_of(line.ink, console)),
    ]
    return Strip(segments).adjust_cell_length(width, ground)


class Box(Widget):
    """A container. Most of it is covered, so its background is not worked out anew."""

    def render_lines(self, crop: Region) -> list[Strip]:
        return [Strip.blank(crop.width, self._background)] * crop.height

    @cached_property
    def _background(self) -> Style:
        return Style() if self.app.no_color else self.rich_style


class KeyButton(Button, can_focus=False, inherit_css=False):
    """One key. The table's answer is its feedback, so it has no animation."""

    @dataclass
    class Touched(Message):
        does: Action | Pick

    def __init__(self) -> None:
        super().__init__(Content(""))
        self._key: KeyCap | None = None
        self.visible = False

    def show(self, key: KeyCap | None) -> None:
        old, self._key = self._key, key
        if key == old:
            return
        self.visible = key is not None
        if key:
            self.label = Content("\n".join(key.lines))
            self.update_classes({each.value: each is key.stress for each in Stress})

    def press(self) -> "KeyButton":
        if self._key:
            self.post_message(self.Touched(self._key.does))
        return self


class KeyGrid(Box):
    """A list, a keypad or a line of keys. It keeps its buttons for the next one."""

    def __init__(self, id: str) -> None:  # noqa: A002 (Textual's name)
        super().__init__(id=id)
        self._keys = KeyCaps()
        self._buttons: list[KeyButton] = []
        self.display = False

    def show(self, keys: KeyCaps) -> None:
        old, self._keys = self._keys, keys
        if keys == old:
            return
        self.display = bool(keys.keys)
        if not keys.keys:
            return
        self.set_class(keys.is_list, "-list")
        self.styles.grid_size_columns = len(keys.widths)
        self.styles.grid_columns = " ".join(map(str, keys.widths))
        self.styles.grid_rows = str(keys.key_height)
        self.styles.width, self.styles.height = keys.width, keys.height
        if added := [KeyButton() for _ in keys.keys[len(self._buttons) :]]:
            self._buttons += added
            self.mount_all(added)
        for index, button in enumerate(self._buttons):
            button.display = index < len(keys.keys)
        for button, key in zip(self._buttons, keys.keys, strict=False):
            button.show(key)

    def button_at(self, place: Offset) -> KeyButton | None:
        """`place` is on the screen."""
        x, y = place - self.region.offset
        widths = self._keys.widths
        column = bisect(list(accumulate(widths)), x)
        index = y // self._keys.key_height * len(widths) + column
        return self._buttons[index] if index < len(self._keys.keys) else None
