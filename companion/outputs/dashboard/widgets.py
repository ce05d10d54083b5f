"""The widgets that show the parts of a frame. Each repaints only when its part changes.

Text reaches them as `Content`, never as a string, so no markup parser sees a name.
"""

from bisect import bisect
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from textual.color import Color
from textual.containers import Grid
from textual.content import Content
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Button, Static

from companion.engine.inputs import Action
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.palette import Ink, css_colour, style_of
from companion.outputs.dashboard.parts import Key, Keys, Passage, Pick, Stress


class Picture(Widget):
    """Shows a canvas, and repaints the lines that differ from the one before."""

    def __init__(self, id: str) -> None:  # noqa: A002 (Textual's name)
        super().__init__(id=id)
        self._canvas: Canvas | None = None
        self.display = False

    def show(self, canvas: Canvas | None) -> None:
        old, self._canvas = self._canvas, canvas
        self.display = canvas is not None
        if canvas is None:
            return
        if old is None or (old.width, old.height) != (canvas.width, canvas.height):
            self.styles.width, self.styles.height = canvas.width, canvas.height
            self.refresh()
            return
        pairs = enumerate(zip(old.sheet.rows, canvas.sheet.rows, strict=True))
        changed = [y for y, (before, now) in pairs if before != now]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def action_at(self, place: Offset) -> Action | None:
        """`place` is on the screen."""
        x, y = place - self.region.offset
        return self._canvas.action_at(x, y) if self._canvas else None

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's borders, tints and filters, which would double the time."""
        if self.app.no_color:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        canvas, width = self._canvas, self.size.width
        if canvas is None or y >= canvas.height:
            return Strip.blank(width, self.rich_style)
        return Strip(canvas.segments(y), canvas.width).extend_cell_length(width)


class PassageLabel(Static):
    """Lines that are wrapped already."""

    def __init__(self, id: str) -> None:  # noqa: A002 (Textual's name)
        super().__init__(id=id, markup=False)
        self._passage = Passage()
        self.display = False

    def show(self, passage: Passage, console: bool) -> None:
        old, self._passage = self._passage, passage
        if passage == old:
            return
        self.display = bool(passage.lines)
        if passage.height != old.height:
            self.styles.height = passage.height
        if passage.ground is not old.ground:
            self.styles.background = css_colour(passage.ground.back, console)
        lines = [
            Content(line.text).stylize(_text_style(line.ink, console))
            for line in passage.lines
        ]
        has_own_width = self.styles.width is not None and self.styles.width.is_auto
        self.update(Content("\n").join(lines), layout=has_own_width)


@cache
def _text_style(ink: Ink, console: bool) -> Style:
    colour = Color.parse(css_colour(ink.fore, console))
    return Style(foreground=colour, bold=style_of(ink, console).bold)


class KeyButton(Button, can_focus=False, inherit_css=False):
    """One key. The table's answer is its feedback, so it has no animation."""

    @dataclass
    class Touched(Message):
        does: Action | Pick

    def __init__(self) -> None:
        super().__init__(Content(""))
        self._key: Key | None = None
        self.visible = False

    def show(self, key: Key | None) -> None:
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


class KeyGrid(Grid):
    """A list, a keypad or a line of keys. It keeps its buttons for the next one."""

    def __init__(self, id: str) -> None:  # noqa: A002 (Textual's name)
        super().__init__(id=id)
        self._keys = Keys()
        self._buttons: list[KeyButton] = []
        self.display = False

    def show(self, keys: Keys) -> None:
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
