"""A game's recap, and stepping through it."""

from dataclasses import dataclass, replace
from functools import partial

from companion.engine.errors import Refused
from companion.engine.inputs import Control
from companion.engine.match import Match
from companion.formats.recap_page import write_recap_page
from companion.language.text import Text
from companion.menus.page import BACK, Entry, Open, Page, Swap
from companion.scene.menu import Menu
from companion.state.commands import Command, SaveFile
from companion.state.table_state import TableState
from companion.storage.journal import StoredGame


@dataclass(frozen=True)
class RecapPage(Page):
    """The chart and the highlights, of a finished game or of one so far."""

    game: StoredGame

    def opening(self, table: TableState) -> None:
        table.reviews.begin(self.game)  # in case the page is saved

    def menu(self, table: TableState) -> Menu:
        title = Text("Recap of game {number}", number=self.game.id)
        return Menu(title, recap=self.game.timeline.match.recap())

    def entries(self, table: TableState) -> list[Entry]:
        return [
            Entry(Text("Step through the game"), self._step_through),
            Entry(Text("Save as a web page"), partial(saved_recap, table, self.game)),
            BACK,
        ]

    def _step_through(self) -> Command:
        return Open(StepThrough(self.game.id, tuple(self.game.timeline.chapters())))


@dataclass(frozen=True)
class StepThrough(Page):
    """The table after each trick or turn."""

    game_id: int
    chapters: tuple[Match, ...]
    at: int = 0

    def menu(self, table: TableState) -> Menu:
        view = self.chapters[self.at].view()
        title = Text(
            "Game {number}, round {round}: step {step} of {steps}",
            number=self.game_id,
            round=view.round,
            step=self.at,
            steps=len(self.chapters) - 1,
        )
        return Menu(title, view=view)

    def entries(self, table: TableState) -> list[Entry]:
        return [
            Entry(Text("Next"), partial(self._move, 1), Control.PASS),
            Entry(Text("Previous"), partial(self._move, -1), Control.PREVIOUS),
            BACK,
        ]

    def _move(self, steps: int) -> Command:
        return Swap(replace(self, at=step(self.at + steps, len(self.chapters))))


def step(to: int, steps: int) -> int:
    if not 0 <= to < steps:
        raise Refused(Text("There are no more steps that way. Turn round, or go back."))
    return to


def saved_recap(table: TableState, game: StoredGame) -> Command:
    """Nobody waits: if the review is not ready, the page says so."""
    match, review = game.timeline.match, table.reviews.of_game(game)
    page = write_recap_page(
        match.view(), match.recap(), table.language, table.roster, review
    )
    return SaveFile(f"game-{game.id}.html", page)
