"""The board on a wall. Nobody need touch it: what does not fit takes turns."""

from collections.abc import Callable
from typing import ClassVar, Protocol

from rich.text import Text as RichText
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget
from textual.widgets import Static

from companion.club import poster
from companion.club.board import ClubBoard
from companion.club.panes import Page, standings_pages, table_pages
from companion.language.language import Language
from companion.language.text import Text, Words

LOOKS_EVERY, TURNS_EVERY = 0.25, 8.0
KEYS = Text("← → turn the page   N new night   Q quit")
QUESTION = Text("Begin a new night? Enter: yes. Any other key: no.")

#: From a width and a height to the pages that fit them.
Pager = Callable[[int, int], list[Page]]


class BoardSource(Protocol):
    """The running club."""

    @property
    def board(self) -> ClubBoard: ...

    @property
    def is_over(self) -> bool: ...

    def begin_night(self) -> None: ...


class Pane(Widget):
    """Shows one of its pages, and which that is."""

    COMPONENT_CLASSES: ClassVar[set[str]] = {
        *("plain", "dim", "gold", "title"),
        *map(str, poster.Mood),
    }

    def __init__(self, name: str, when_empty: str) -> None:
        super().__init__(id=name)
        self._when_empty = when_empty
        self._pager: Pager | None = None
        self._turns = 0

    def show(self, pager: Pager | None) -> None:
        self._pager = pager
        self.refresh()

    def turn(self, by: int) -> None:
        self._turns += by
        self.refresh()

    def render(self) -> RichText:
        width, height = self.size.width, max(self.size.height - 1, 1)
        if self._pager is None:
            return RichText(self._when_empty)
        pages = self._pager(width, height)
        number = self._turns % len(pages)
        text = RichText(no_wrap=True, overflow="crop")
        for line in pages[number]:
            for run in line:
                text.append(run.text, self.get_component_rich_style(run.role))
            text.append("\n")
        if len(pages) > 1:
            text.append("\n" * (height - len(pages[number])))
            folio = f"{number + 1}/{len(pages)}".rjust(width)
            text.append(folio, self.get_component_rich_style("dim"))
        return text


class ClubScreen(App[None]):
    """Every table on the left, and the standings on the right."""

    CSS_PATH = "screen.tcss"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, source: BoardSource, language: Language, url: str = "") -> None:
        super().__init__()
        self._source = source
        self._language = language
        self._url = url
        self._board: ClubBoard | None = None
        self._is_asking = False
        self._tables = Pane("tables", language.say(poster.NO_TABLES))
        self._standings = Pane("standings", language.say(poster.NO_RESULTS))
        self._labels = {
            name: Static(id=name, markup=False)
            for name in ("title", "attendance", "troubles", "keys")
        }

    def compose(self) -> ComposeResult:
        yield Horizontal(self._labels["title"], self._labels["attendance"], id="top")
        yield self._labels["troubles"]
        yield Horizontal(self._tables, self._standings, id="panes")
        yield self._labels["keys"]

    def on_mount(self) -> None:
        self._label("title", f"{self._language.say(poster.TITLE)}   {self._url}")
        self._ask(False)
        self._look()
        self.set_interval(LOOKS_EVERY, self._look)
        self._turning = self.set_interval(TURNS_EVERY, self._turn)

    def on_key(self, event: events.Key) -> None:
        key = event.key.lower()
        if key in ("q", "ctrl+c"):
            self.exit()
        elif self._is_asking:
            if key == "enter":
                self._source.begin_night()
            self._ask(False)
        elif key == "n":
            self._ask(True)
        elif key in ("left", "right", "space"):
            self._turning.reset()
            self._turn(-1 if key == "left" else 1)

    def on_click(self) -> None:
        self._turning.reset()
        self._turn()

    def _ask(self, is_asking: bool) -> None:
        self._is_asking = is_asking
        self._labels["keys"].set_class(is_asking, "asking")
        self._label("keys", QUESTION if is_asking else KEYS)

    def _turn(self, by: int = 1) -> None:
        self._tables.turn(by)
        self._standings.turn(by)

    def _look(self) -> None:
        if self._source.is_over:
            self.exit()
        board, before = self._source.board, self._board
        if board == before:
            return
        self._board = board
        self._label("attendance", poster.attendance(board))
        # A line each, since one may end in a command.
        self._label("troubles", "\n".join(map(self._language.say, board.troubles)))
        self._labels["troubles"].display = bool(board.troubles)
        self._show_tables([poster.card_of(table) for table in board.tables])
        if before is None or board.standings != before.standings:
            self._show_standings(poster.sheets_of(board))

    def _show_tables(self, cards: list[poster.TableTile]) -> None:
        def pager(width: int, height: int) -> list[Page]:
            return table_pages(cards, width, height, self._language)

        self._tables.show(pager if cards else None)

    def _show_standings(self, sheets: list[poster.Ranking]) -> None:
        def pager(width: int, height: int) -> list[Page]:
            return standings_pages(sheets, width, height, self._language)

        self._standings.show(pager if sheets else None)

    def _label(self, name: str, words: Words) -> None:
        self._labels[name].update(self._language.say(words))
