"""Any screen but the game's, as a value that every output can draw or speak."""

from dataclasses import dataclass

from companion.engine.review import Review, ReviewedPlay
from companion.engine.view import Recap, View
from companion.language.text import Text, Words

#: A menu shows as many choices at once as there are row cards.
GROUP = 4
#: In a longer menu the last row card is always More, which turns to the next items.
MORE = GROUP

Grid = tuple[tuple[Words, ...], ...]


@dataclass(frozen=True)
class Paging:
    """Which of a menu's items are on show. Each has one page, and one number on it."""

    items: int
    cursor: int

    @property
    def has_more(self) -> bool:
        return self.items > GROUP

    @property
    def pages(self) -> list[range]:
        every = range(self.items)
        if not self.has_more:
            return [every]
        size = GROUP - 1
        return [every[first : first + size] for first in every[::size]]

    @property
    def on_show(self) -> range:
        return self.pages[self._place]

    @property
    def more(self) -> Words:
        """What the last row card is called."""
        page, pages = self._place + 1, len(self.pages)
        return Text("More ({page} of {pages})", page=page, pages=pages)

    def turned(self, pages: int) -> int:
        """The first item of another page. After the last page comes the first."""
        return self.pages[(self._place + pages) % len(self.pages)].start

    @property
    def _place(self) -> int:
        return sum(page.start <= self.cursor for page in self.pages[1:])


@dataclass(frozen=True)
class Progress:
    """How far a task of many taps has come."""

    done: int
    total: int


@dataclass(frozen=True)
class Key:
    """One digit or letter of a keypad."""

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
    review: Review | None = None
    reviewed_play: ReviewedPlay | None = None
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
    #: The code of the language that each of the first items chooses.
    languages: tuple[str, ...] = ()

    @property
    def paging(self) -> Paging:
        return Paging(len(self.items), self.cursor)

    def number_of(self, item: int) -> int | None:
        """The row card or button that picks this item. None while it is not on show."""
        if self.keypad:
            return item + 1 if item < self.keypad.choices else None
        on_show = self.paging.on_show
        return on_show.index(item) + 1 if item in on_show else None

    def numbered(self) -> dict[int, Words]:
        """What each row card chooses now."""
        choices = {
            number: label
            for item, label in enumerate(self.items)
            if (number := self.number_of(item))
        }
        if self.paging.has_more and not self.keypad:
            choices[MORE] = self.paging.more
        return choices
