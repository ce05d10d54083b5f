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
class Key:
    label: Words
    #: Give this to `Controls.pick` to press it. It lies beyond the menu's `items`.
    item: int
    #: The number of the row card that leads to it. None once it is ruled out.
    number: int | None


@dataclass(frozen=True)
class Keypad:
    """Digits or letters, in at most four lines of at most sixteen keys.

    A finger presses a key at once. Cards and buttons narrow the keys down through the
    menu's first items, such as "A to I", so it can also be worked unseen.
    """

    lines: tuple[tuple[Key, ...], ...]
    #: The number or the name so far.
    entered: str
    #: How many of the menu's items, from the first, stand for keys.
    choices: int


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
    #: The lines for a screen with no room for the code. They may hold its secret.
    in_place_of_qr: tuple[Words, ...] = ()
    #: What may be typed, if anything.
    ask: Words | None = None
    #: Whether what is typed could be a secret card.
    asks_for_secret: bool = False
    #: Whether it tells the readers' faults itself, so that they need no repeating.
    shows_readers: bool = False
    items: tuple[Words, ...] = ()
    cursor: int = 0
    keypad: Keypad | None = None
    #: What a voice says in place of the grid, if its headings do not read well.
    read_out: tuple[Words, ...] = ()

    def number_of(self, item: int) -> int | None:
        """The row card or button that picks this item now, if one does."""
        if self.keypad:
            return item + 1 if item < self.keypad.choices else None
        if item // GROUP == self.cursor // GROUP:
            return item % GROUP + 1
        return None
