"""Any screen but the game's, as a value that every output can draw or speak."""

from dataclasses import dataclass

from companion.engine.view import Recap, View
from companion.language.text import Words

#: The four row cards pick within the group of this many items that holds the cursor.
GROUP = 4

Grid = tuple[tuple[Words, ...], ...]


@dataclass(frozen=True)
class Progress:
    done: int
    total: int


@dataclass(frozen=True)
class Menu:
    """What a page shows. Every part but the title is optional."""

    title: Words
    #: What to do now, for the largest letters.
    big: Words = ""
    lines: tuple[Words, ...] = ()
    grid: Grid = ()
    progress: Progress | None = None
    view: View | None = None
    recap: Recap | None = None
    qr: str | None = None
    #: What may be typed, if anything.
    ask: Words | None = None
    #: Whether what is typed could be a secret card.
    asks_for_secret: bool = False
    #: Whether it tells the readers' faults itself, so that they need no repeating.
    shows_readers: bool = False
    items: tuple[Words, ...] = ()
    cursor: int = 0
