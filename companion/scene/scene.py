"""The one exit: all that an output is ever given, and the few things it may ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from companion.engine.view import Recap, View

#: The four row cards or buttons pick within the group of this many items that holds the cursor.
GROUP = 4


@dataclass(frozen=True)
class Answer:
    """To the latest input. After `played`, what happened is in the view."""

    kind: Literal["played", "done", "refused"]
    text: str = ""


@dataclass(frozen=True)
class ReaderState:
    name: str
    state: Literal["starting", "ready", "lost"]
    fault: str | None = None


@dataclass(frozen=True)
class Menu:
    """Any screen but the game's."""

    title: str
    #: What to do now, for the largest letters.
    big: str = ""
    lines: tuple[str, ...] = ()
    grid: tuple[tuple[str, ...], ...] = ()
    #: Done, and out of how many.
    progress: tuple[int, int] | None = None
    view: View | None = None
    recap: Recap | None = None
    qr: str | None = None
    #: What may be typed, if anything.
    ask: str | None = None
    #: Whether what is typed could be a secret card.
    hidden: bool = False
    items: tuple[str, ...] = ()
    cursor: int = 0

    def as_json(self) -> dict[str, Any]:
        lines = [line for line in (self.big, *self.lines) if line]
        return {
            "title": self.title,
            "lines": lines,
            "grid": self.grid,
            "items": self.items,
            "cursor": self.cursor,
        }


@dataclass(frozen=True)
class Stamp:
    """Which stored game this is, and when it was played."""

    uuid: str
    started: float
    ended: float


@dataclass(frozen=True)
class Scene:
    view: View | None
    menu: Menu | None = None
    answer: Answer | None = None
    #: Whether `answer` is new. If not, the table has just opened or a reader's state has changed.
    fresh: bool = False
    readers: tuple[ReaderState, ...] = ()
    #: Which of the prompt's choices the buttons point at, where they have no button of their own.
    pointed: int | None = None
    stamp: Stamp | None = None
    web_url: str | None = None

    def as_json(self) -> dict[str, Any]:
        shown = self.view.as_json() if self.view else {}
        if self.menu:
            shown["menu"] = self.menu.as_json()
        if self.fresh and self.answer and self.answer.kind == "refused":
            shown["refused"] = self.answer.text
        return shown


#: Called on the table's thread, so it must return at once.
Output = Callable[[Scene], None]


class Controls(Protocol):
    def press(self, word: str) -> None: ...

    def type(self, line: str) -> None: ...

    def pick(self, item: int) -> None: ...
