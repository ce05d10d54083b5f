"""The Textual application: one picture, repainted where it changed, and the keys."""

import os
import threading
import time
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from companion.engine.inputs import ROWS, Action, Control, Input, Origin, Source
from companion.outputs.dashboard.canvas import Canvas
from companion.outputs.dashboard.frame import paint_frame
from companion.outputs.dashboard.game import choices_of
from companion.outputs.dashboard.look import Look
from companion.scene.controls import Controls
from companion.scene.scene import Scene

KEYBOARD, TOUCH = Origin(Source.KEYBOARD), Origin(Source.TOUCH)
PAGE_TURNS_AFTER = 6.0
LONGEST_TYPED = 500
HEARTBEAT, STUCK_AFTER = 0.2, 15.0
_KEY_WORDS = {
    "f1": Control.HELP,
    "f2": Control.UNDO,
    "f3": Control.MEND,
    "f4": Control.PHONES,
}
_CHOICE_KEYS = ("f5", "f6", "f7", "f8")
_ARROWS = {
    "up": Control.PREVIOUS,
    "left": Control.PREVIOUS,
    "down": Control.NEXT,
    "right": Control.NEXT,
}


class SceneChanged(Message):
    pass


@dataclass
class Pointed(Message):
    """From a touch screen or mouse that the terminal does not report. 0 to 1, from the top left."""

    x: float
    y: float
    clicked: bool


class Picture(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.canvas = Canvas(0, 0, Look(console=False))

    def hang(self, canvas: Canvas) -> None:
        old, self.canvas = self.canvas.sheet.rows, canvas
        changed = [
            y
            for y, row in enumerate(canvas.sheet.rows)
            if y >= len(old) or row != old[y]
        ]
        if changed:
            self.refresh(*(Region(0, y, canvas.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skips Textual's borders, tints and filters, which this has no use for and which double the time."""
        if self.app.no_color or (self.canvas.width, self.canvas.height) != self.size:
            return super().render_lines(crop)
        return [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        if y >= self.canvas.height:
            return Strip.blank(self.size.width)
        return Strip(self.canvas.segments(y), self.canvas.width)


class Dashboard(App[None]):
    CSS = "Screen { overflow: hidden; } Picture { width: 100%; height: 100%; }"
    TITLE = "Card Table Companion"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, controls: Controls, console: bool | None = None) -> None:
        self._on_console = (
            os.environ.get("TERM") == "linux" if console is None else console
        )
        super().__init__(ansi_color=self._on_console)
        self._controls = controls
        self._scene = self._painted = Scene(None)
        self._typed = ""
        self._page = 0
        self._pointer: tuple[int, int] | None = None
        self._over = threading.Event()
        self._beat_at = time.monotonic()
        self.picture = Picture()
        if self._on_console:
            self.theme = "ansi-dark"

    def show(self, scene: Scene) -> None:
        """From any thread."""
        self._scene, self._page = scene, 0
        if self.is_running:
            self.post_message(SceneChanged())

    def point(self, x: float, y: float, clicked: bool) -> None:
        """From any thread."""
        if self.is_running:
            self.post_message(Pointed(x, y, clicked))

    def run_until(self, over: threading.Event) -> None:
        """Textual has no SIGTERM handler of its own, so whoever has one sets `over`."""
        self._over = over
        self.run()
        if self.return_code:
            raise SystemExit(self.return_code)

    def alive(self) -> bool:
        return time.monotonic() - self._beat_at < STUCK_AFTER

    def compose(self) -> ComposeResult:
        yield self.picture

    def on_mount(self) -> None:
        self.set_interval(PAGE_TURNS_AFTER, self._turn_page)
        self.set_interval(HEARTBEAT, self._beat)
        if (
            self._on_console
        ):  # the kernel and systemd write their messages over whatever is there
            self.set_interval(PAGE_TURNS_AFTER, self.picture.refresh)
        self._paint()

    def on_resize(self) -> None:
        self.call_later(self._paint)

    def on_scene_changed(self) -> None:
        if self._scene is not self._painted:
            self._paint()

    def on_click(self, event: events.Click) -> None:
        self._click(event.screen_x, event.screen_y)

    def on_pointed(self, event: Pointed) -> None:
        width, height = self.size
        cell = (
            min(int(event.x * width), width - 1),
            min(int(event.y * height), height - 1),
        )
        if event.clicked:
            self._click(*cell)
        if self._pointer != (shown := None if event.clicked else cell):
            self._pointer = shown
            self._paint()

    def on_mouse_scroll_down(self) -> None:
        self._steer(Control.NEXT)

    def on_mouse_scroll_up(self) -> None:
        self._steer(Control.PREVIOUS)

    def on_paste(self, event: events.Paste) -> None:
        *lines, rest = (self._typed + event.text).replace("\r", "\n").split("\n")
        for line in lines:
            self._controls.type(line, KEYBOARD)
        self._retype(rest)

    def on_key(self, event: events.Key) -> None:
        key, scene = event.key, self._scene
        choices = (
            [choice.action for choice in choices_of(scene.view)]
            if scene.view and not scene.menu
            else ROWS
        )
        if key == "enter" and self._typed.strip():
            self._controls.type(self._typed, KEYBOARD)
            self._retype("")
        elif key == "enter":
            self._press(Control.CONFIRM)
        elif key == "backspace":
            self._retype(self._typed[:-1])
        elif key == "escape" and self._typed:
            self._retype("")
        elif key == "escape":
            self._press(Control.BACK if scene.menu else Control.MENU)
        elif key in _KEY_WORDS:
            self._press(_KEY_WORDS[key])
        elif key in _CHOICE_KEYS[: len(choices)]:
            self._press(choices[_CHOICE_KEYS.index(key)])
        elif key in _ARROWS:
            self._steer(_ARROWS[key])
        elif key == "pagedown":
            self._turn_page()
        elif event.is_printable and event.character:
            self._retype(self._typed + event.character)

    def _beat(self) -> None:
        self._beat_at = time.monotonic()
        self.on_scene_changed()  # one that came while the application was starting
        if self._over.is_set():
            self.exit()

    def _press(self, action: Action) -> None:
        self._controls.press(Input(action, KEYBOARD))

    def _steer(self, word: Control) -> None:
        if self._scene.menu or self._scene.pointed is not None:
            self._press(word)

    def _click(self, x: int, y: int) -> None:
        action = self.picture.canvas.action_at(x, y)
        if isinstance(action, int):
            self._controls.pick(action)
        elif action == "turn":
            self._turn_page()
        elif action:
            self._controls.press(Input(action, TOUCH))

    def _retype(self, typed: str) -> None:
        self._typed = typed[:LONGEST_TYPED]
        self._paint()

    def _turn_page(self) -> None:
        if self.picture.canvas.sheet.has_pages:
            self._page += 1
            self._paint()

    def _paint(self) -> None:
        self._painted = self._scene
        canvas = paint_frame(
            self._painted, self.size, self._on_console, self._typed, self._page
        )
        if self._pointer:
            canvas.write(*self._pointer, "↑", "bad")
        self.picture.hang(canvas)
