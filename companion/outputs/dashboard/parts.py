"""What the widgets are given to show: text that is worded and wrapped to fit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum

from rich.cells import cell_len
from textual.geometry import Offset, Size

from companion.engine.inputs import Action
from companion.painting.canvas import Canvas
from companion.painting.look import Look
from companion.painting.palette import FELT, Ink


@dataclass(frozen=True)
class TextLine:
    text: str
    ink: Ink


@dataclass(frozen=True)
class Passage:
    """Lines of text on one background."""

    lines: tuple[TextLine, ...] = ()
    ground: Ink = FELT
    #: Whether these are one page of several.
    has_pages: bool = False

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> int:
        return max((cell_len(line.text) for line in self.lines), default=0)


def passage(lines: Sequence[str], ink: Ink) -> Passage:
    return Passage(tuple(TextLine(line, ink) for line in lines), ink)


@dataclass(frozen=True)
class Pick:
    """Choose that item of the open menu."""

    item: int


class Stress(Enum):
    """How a key stands out. The values are classes of the stylesheet."""

    PLAIN = "-plain"
    CHOSEN = "-chosen"
    RULED_OUT = "-ruled-out"


@dataclass(frozen=True)
class KeyCap:
    lines: tuple[str, ...]
    does: Action | Pick
    stress: Stress = Stress.PLAIN


@dataclass(frozen=True)
class KeyCaps:
    """A grid of keys, line by line. None is a gap."""

    keys: tuple[KeyCap | None, ...] = ()
    #: Of each column, with the gap after it.
    widths: tuple[int, ...] = ()
    #: With the gap below, unless it is 1.
    key_height: int = 0
    #: Whether the labels stand to the left, to be read down.
    is_list: bool = False

    @property
    def width(self) -> int:
        return sum(self.widths)

    @property
    def height(self) -> int:
        return -(-len(self.keys) // max(1, len(self.widths))) * self.key_height


@dataclass(frozen=True)
class Room:
    """The screen that a frame is planned for."""

    size: Size
    look: Look
    #: Counts up with time, to turn the pages of what is too long for one screen.
    page: int = 0
    #: Whether a player's number is the points left, in a game with a limit.
    points_left: bool = False

    @property
    def is_for_touch(self) -> bool:
        """Fewer lines than the 7-inch display's 30 mean a window and a mouse."""
        return self.size.height >= 30

    @property
    def letter_height(self) -> int:
        """Lines for the large letters of a prompt."""
        if self.look.console or self.size.height >= 45:
            return 8
        return 4

    @property
    def key_height(self) -> int:
        """On a 7-inch display, 86 mm high, this is over 9 mm with up to 47 lines."""
        if not self.is_for_touch:
            return 2
        return 4 if self.size.height < 38 else 5


@dataclass(frozen=True)
class Body:
    """Between the title and the footer, from the top down."""

    banner: Passage = Passage()
    board: Canvas | None = None
    prose: Passage = Passage()
    keypad: KeyCaps = KeyCaps()
    items: KeyCaps = KeyCaps()
    #: Where on the board the items lie, if they are not below it.
    items_at: Offset | None = None


@dataclass(frozen=True)
class Frame:
    """All that is on the screen, but for what is being typed."""

    look: Look
    #: Of all but `code`.
    width: int = 0
    title: Passage = Passage()
    readers: Passage = Passage()
    body: Body = field(default_factory=Body)
    news: Passage = Passage()
    hint: str = ""
    keys: KeyCaps = KeyCaps()
    #: A QR code, left of everything else.
    code: Canvas | None = None

    @property
    def has_pages(self) -> bool:
        return self.body.prose.has_pages or self.news.has_pages
