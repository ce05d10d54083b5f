"""The line for typing: Textual's input, which hides a card that could be secret."""

from collections.abc import Callable
from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.strip import Strip
from textual.widgets import Input

from companion.outputs.dashboard.masking import TypedText

LONGEST_TYPED = 500
_LEAD = "> "
#: On an empty line these keys work the table instead.
_SHARED_KEYS = ("left", "right", "enter", "escape")


class TypingLine(Input):
    """It always has the focus, and passes on every key that it has no use for."""

    @dataclass
    class LineEntered(Message):
        line: str

    @dataclass
    class KeyPassed(Message):
        key: str

    def __init__(self, disguise: Callable[[TypedText], TypedText]) -> None:
        """`disguise` gives what is shown for what is typed."""
        super().__init__(max_length=LONGEST_TYPED, select_on_focus=False, compact=True)
        self._disguise = disguise
        self.cursor_blink = False

    async def on_key(self, event: events.Key) -> None:
        """Bindings are run here and now, or a quick typist's keys would overtake."""
        if event.is_printable:
            return
        event.stop()
        if event.key == "enter" and self.value.strip():
            self.post_message(self.LineEntered(self.value))
            self.clear()
        elif event.key == "escape" and self.value:
            self.clear()
        elif self._edits(event.key):
            await self.run_action(self.app.active_bindings[event.key].binding.action)
        else:
            self.post_message(self.KeyPassed(event.key))

    def _edits(self, key: str) -> bool:
        if key in _SHARED_KEYS and not self.value.strip():
            return False
        own = (each for each in Input.BINDINGS if not isinstance(each, tuple))
        return any(key in binding.key.split(",") for binding in own)

    def on_paste(self, event: events.Paste) -> None:
        """Each whole line is entered, and the rest waits at the cursor."""
        event.prevent_default().stop()
        start, end = sorted(self.selection)
        before = self.value[:start] + event.text.replace("\r", "\n")
        *lines, rest = before.split("\n")
        for line in filter(str.strip, lines):
            self.post_message(self.LineEntered(line))
        self.value = (rest + self.value[end:])[:LONGEST_TYPED]
        self.cursor_position = len(rest)

    def restricted(self) -> None:
        """A full line takes no more, and rings no bell."""

    @property
    def cursor_screen_offset(self) -> Offset:
        """Where an input method opens. It must not tell a hidden word's length."""
        before, _ = self._around_cursor()
        return self.content_region.offset + Offset(cell_len(_LEAD + before), 0)

    def render_line(self, y: int) -> Strip:
        plain = self.rich_style
        if not self.has_class("-in-use"):
            return Strip.blank(self.size.width, plain)
        before, after = self._around_cursor()
        hint = "" if self.value else self.placeholder
        segments = [
            Segment(_LEAD + before, plain),
            Segment(after[:1] or " ", self.get_component_rich_style("input--cursor")),
            Segment(after[1:], plain),
            Segment(hint, self.get_component_rich_style("input--placeholder")),
        ]
        return Strip(segments).adjust_cell_length(self.size.width, plain)

    def _around_cursor(self) -> tuple[str, str]:
        """What is shown before the cursor, as far as it fits, and from it on."""
        shown = self._disguise(TypedText(self.value, self.cursor_position))
        before = shown.text[: shown.cursor]
        while before and cell_len(before) > self.size.width - len(_LEAD) - 2:
            before = before[1:]
        return before, shown.text[shown.cursor :]
