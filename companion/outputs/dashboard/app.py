"""The Textual application: it shows each scene, and passes keys and touches on."""

import os
import threading
import time
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.message import Message
from textual.timer import Timer

from companion.engine.inputs import ROWS, Action, Control, Input, Origin, Source
from companion.language.text import Text
from companion.outputs.dashboard.frame import (
    SCREEN_FAULT,
    SHORTCUTS,
    plan_frame,
    scores_alone,
)
from companion.outputs.dashboard.game import choices_of
from companion.outputs.dashboard.masking import TypedText, masked
from companion.outputs.dashboard.parts import Frame, Pick
from companion.outputs.dashboard.staging import shots_for
from companion.outputs.dashboard.table_screen import TableScreen
from companion.outputs.dashboard.typing_line import TypingLine
from companion.outputs.dashboard.widgets import CanvasWidget, KeyButton, KeyGrid
from companion.outputs.plain_on_fault import log_fault, plain_on_fault
from companion.outputs.terminal import keep_to_plain_keys, outliving_the_terminal
from companion.painting.look import Look
from companion.painting.palette import stylesheet_colours
from companion.painting.seats import CHOICE_KEYS
from companion.painting.shots import Shot
from companion.painting.sprites import HALF_BLOCK
from companion.scene.controls import Controls
from companion.scene.scene import Scene
from hardware.console import font_has

KEYBOARD, TOUCH = Origin(Source.KEYBOARD), Origin(Source.TOUCH)
SCREEN = Text("The screen")
PAGE_TURNS_AFTER = 6.0
HEARTBEAT, STUCK_AFTER = 0.2, 15.0
_KEYS: dict[str, Action] = {
    **{shortcut.key.lower(): shortcut.action for shortcut in SHORTCUTS},
    "enter": Control.CONFIRM,
}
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
    """From a device that the terminal does not report. 0 to 1, from the top left."""

    x: float
    y: float
    clicked: bool


class Dashboard(App[None], inherit_bindings=False):
    """The table's screen. It holds no state of the game, only the latest scene."""

    CSS_PATH = "dashboard.tcss"
    TITLE = "Card Table Companion"
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c,ctrl+q", "quit", priority=True)
    ]

    def __init__(self, controls: Controls, console: bool | None = None) -> None:
        if console is None:
            console = os.environ.get("TERM") == "linux"
        self._on_console = console
        super().__init__(ansi_color=console)
        self._controls = controls
        self._latest = self.scene = Scene(None)
        #: What is left of the moment that is being staged. The first is showing.
        self._shots: tuple[Shot, ...] = ()
        self._shot_timer: Timer | None = None
        self._page = 0
        self._has_keyboard = False
        self._over = threading.Event()
        self._heard_at = time.monotonic()
        self._table = TableScreen(self._disguise)
        self.frame = self._cleaned = Frame(Look(console))
        if console:
            self.theme = "ansi-dark"
            self.add_class("-console")

    def show(self, scene: Scene) -> None:
        """From any thread."""
        self._latest = scene
        if self.is_running:
            self.post_message(SceneChanged())

    def point(self, x: float, y: float, clicked: bool) -> None:
        """From any thread."""
        if self.is_running:
            self.post_message(Pointed(x, y, clicked))

    def run_until(self, over: threading.Event) -> None:
        """Textual has no SIGTERM handler of its own, so whoever has one sets `over`."""
        self._over = over
        keep_to_plain_keys()
        with outliving_the_terminal():
            self.run()
        if self.return_code:
            raise SystemExit(self.return_code) from self._exception

    def alive(self) -> bool:
        return time.monotonic() - self._heard_at < STUCK_AFTER

    # Showing

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return stylesheet_colours(self._on_console)

    async def on_mount(self) -> None:
        await self.push_screen(self._table)
        self.set_interval(PAGE_TURNS_AFTER, self._at_leisure)
        self.set_interval(HEARTBEAT, self._heartbeat)
        self.scene = self._latest
        self._paint()

    def on_resize(self) -> None:
        self.call_later(self._paint)

    def on_scene_changed(self) -> None:
        before, self.scene = self.scene, self._latest
        if self.scene is before:
            return
        if self.scene.fresh or self.scene.id != before.id:
            self._page = 0
            self._stage(plain_on_fault(SCREEN, shots_for, self.scene))
        else:
            self._paint()

    def _stage(self, shots: tuple[Shot, ...]) -> None:
        if self._shot_timer:
            self._shot_timer.stop()
        self._shots = shots
        if shots:
            self._shot_timer = self.set_timer(
                shots[0].seconds, lambda: self._go_on_from(shots)
            )
        self._paint()

    def _go_on_from(self, shots: tuple[Shot, ...]) -> None:
        if shots is self._shots:  # a stopped timer may have rung already
            self._stage(shots[1:])

    def _skip_ahead(self) -> None:
        if self._shots:
            self._stage(())

    def _at_leisure(self) -> None:
        self._turn_page()
        if self._on_console and self._cleaned is not self.frame:
            # The kernel writes its messages over the console, as when a reader is
            # plugged in. One whole repaint after each change clears them away.
            self._cleaned = self.frame
            self._table.refresh()

    def _turn_page(self) -> None:
        if self.frame.has_pages:
            self._page += 1
            self._paint()

    def _paint(self) -> None:
        if not self._table.is_mounted:
            return
        try:
            self.frame = plain_on_fault(SCREEN, self._plan, self.scene)
        except Exception:
            log_fault(SCREEN_FAULT)
            self.frame = scores_alone(self.scene, self.size, self._on_console)
        self._table.show(self.frame)
        if self._table.typing.value:
            self._table.typing.refresh()

    def _plan(self, scene: Scene) -> Frame:
        # A shot is the game's own picture, so the plain scene goes without.
        shot = self._shots[0] if self._shots and scene is self.scene else None
        # Asked each time, since the system may load another font after we started.
        shows_a_code = bool(scene.menu and scene.menu.qr)
        half_blocks = self._on_console and shows_a_code and font_has(HALF_BLOCK)
        return plan_frame(
            scene,
            self.size,
            self._on_console,
            self._page,
            shot,
            half_blocks,
            self._has_keyboard,
        )

    def _disguise(self, typed: TypedText) -> TypedText:
        shown, drawable = masked(typed, self.scene), self.frame.look.drawable
        before = drawable(shown.text[: shown.cursor])
        return TypedText(before + drawable(shown.text[shown.cursor :]), len(before))

    def _heartbeat(self) -> None:
        self._heard_at = time.monotonic()
        self.on_scene_changed()  # one that came while the application was starting
        if self._over.is_set():
            self.exit()

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not self._has_keyboard:
            self._has_keyboard = True
            self._paint()
        await super().on_event(event)

    def on_input_changed(self, event: TypingLine.Changed) -> None:
        if event.value:
            self._skip_ahead()

    def on_typing_line_line_entered(self, event: TypingLine.LineEntered) -> None:
        self._controls.type(event.line, KEYBOARD)

    def on_typing_line_key_passed(self, event: TypingLine.KeyPassed) -> None:
        self._skip_ahead()
        if event.key == "pagedown":
            self._turn_page()
        elif action := self._meaning_of(event.key):
            self._controls.press(Input(action, KEYBOARD))

    def _meaning_of(self, key: str) -> Action | None:
        scene = self.scene
        if key == "escape":
            return Control.BACK if scene.menu or scene.question else Control.MENU
        if key in _ARROWS:
            has_an_arrow = scene.menu is not None or scene.pointed is not None
            return _ARROWS[key] if has_an_arrow else None
        choices: list[Action] = list(ROWS)
        if scene.view and not scene.menu:
            choices = list(choices_of(scene.view))
        by_key = dict(zip(CHOICE_KEYS, choices, strict=False))
        return by_key.get(key.upper()) or _KEYS.get(key)

    # Touch and mouse

    def on_mouse_scroll_down(self) -> None:
        self.post_message(TypingLine.KeyPassed("down"))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(TypingLine.KeyPassed("up"))

    def on_click(self, event: events.Click) -> None:
        self._touch(event.screen_offset)

    def on_pointed(self, event: Pointed) -> None:
        width, height = self.size
        place = Offset(int(event.x * width), int(event.y * height)).clamp(width, height)
        self._table.point_at(None if event.clicked else place)
        if event.clicked:
            self._touch(place)

    def on_key_button_touched(self, event: KeyButton.Touched) -> None:
        self._skip_ahead()
        if isinstance(event.does, Pick):
            self._controls.pick(event.does.item)
        else:
            self._controls.press(Input(event.does, TOUCH))

    def _touch(self, place: Offset) -> None:
        under = (widget for widget, _ in self._table.get_widgets_at(*place))
        target = next((w for w in under if isinstance(w, KeyGrid | CanvasWidget)), None)
        if isinstance(target, KeyGrid):
            if button := target.button_at(place):
                button.press()
        elif self._shots:
            self._skip_ahead()
        elif target and (action := target.action_at(place)):
            self._controls.press(Input(action, TOUCH))
        else:
            self._turn_page()
