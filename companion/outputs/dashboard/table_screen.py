"""The tree of widgets, and which part of a frame goes to which."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.geometry import Offset
from textual.screen import Screen
from textual.widgets import Static

from companion.outputs.dashboard.keys import WIDEST_LIST
from companion.outputs.dashboard.masking import TypedText
from companion.outputs.dashboard.parts import Body, Frame, KeyCaps
from companion.outputs.dashboard.typing_line import TypingLine
from companion.outputs.dashboard.widgets import Box, CanvasWidget, KeyGrid, PassageLabel


class TableScreen(Screen[None], inherit_bindings=False):
    """The one screen. A game, a menu and a dialog each fill the parts they need."""

    def __init__(self, disguise: Callable[[TypedText], TypedText]) -> None:
        super().__init__()
        self.typing = TypingLine(disguise)
        self._code, self._board = CanvasWidget("code"), CanvasWidget("board")
        self._heading, self._readers = PassageLabel("title"), PassageLabel("readers")
        self._banner, self._prose = PassageLabel("banner"), PassageLabel("prose")
        self._keypad, self._items = KeyGrid("keypad"), KeyGrid("items")
        self._side_items = KeyGrid("side-items")
        self._news = PassageLabel("news")
        self._small_keys, self._keys = KeyGrid("small-keys"), KeyGrid("keys")
        self._pointer = Static("↑", id="pointer")

    def compose(self) -> ComposeResult:
        yield self._code
        with Box(id="main"):
            yield Box(self._heading, self._readers, id="top")
            with Box(id="body"):
                yield self._banner
                yield self._board
                for centred in (self._prose, self._keypad, self._items):
                    yield Box(centred, classes="centre")
                yield self._side_items
            with Box(id="footer"):
                with Box(id="words"):
                    yield self._news
                    yield Box(self.typing, self._small_keys, id="entry")
                yield self._keys
        yield self._pointer

    def show(self, frame: Frame) -> None:
        body, console = frame.body, frame.look.console
        self._code.show(frame.code)
        width, are_small = frame.width, frame.keys.key_height == 1
        status_width = frame.readers.width + 2 * bool(frame.readers.lines)
        self._heading.show(frame.title, width - status_width, console)
        self._readers.show(frame.readers, status_width, console)
        self._banner.show(body.banner, width, console, centred=True)
        self._board.show(body.board)
        self._prose.show(body.prose, min(width, WIDEST_LIST + 2), console)
        self._keypad.show(body.keypad)
        self._show_items(body)
        self._news.show(frame.news, width - frame.keys.width * (not are_small), console)
        self._small_keys.show(frame.keys if are_small else KeyCaps())
        self._keys.show(KeyCaps() if are_small else frame.keys)
        self.typing.set_class(frame.look.has_keyboard, "-in-use")
        self.typing.placeholder = frame.hint

    def _show_items(self, body: Body) -> None:
        if body.items_at is None:
            self._items.show(body.items)
            self._side_items.show(KeyCaps())
        else:
            self._items.show(KeyCaps())
            self._side_items.show(body.items)
            corner = body.items_at + Offset(0, body.banner.height)
            self._side_items.styles.offset = corner

    def point_at(self, place: Offset | None) -> None:
        """Draw a mouse pointer, for a console that has none."""
        self._pointer.display = place is not None
        if place is not None:
            self._pointer.styles.offset = place
